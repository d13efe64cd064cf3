import { setTimeout as sleep } from 'node:timers/promises';
import type { Response } from 'undici';
import { UserError } from '../../errors';
import { httpRequest } from '../http';

const ATTEMPTS = 5;
const FIRST_BACKOFF_MS = 1000;
/** A service that asks for a longer pause is better left for a later run. */
const LONGEST_WAIT_MS = 120_000;
const REPLY_TIMEOUT_MS = 60_000;

/** The service will not go on for now: its budget is spent, it refuses the key, or it keeps failing. */
export class ServiceStopped extends UserError {}
/** The service refuses one question. Others may still be asked. */
export class QuestionRefused extends UserError {}

export interface ServiceOptions {
  name: string;
  address: string;
  /** The least time between two requests. */
  intervalMs: number;
  key?: { variable: string; headers: Record<string, string> };
  /** Reads the service's own headers, and says so when no further request is allowed today. */
  budgetSpent?(headers: Response['headers']): string | undefined;
}

export interface Question<T> {
  path: string;
  query?: Record<string, string | number>;
  accept?: string;
  /** Sent as JSON in a POST. */
  body?: unknown;
  /** Throws on a reply that is cut off or of the wrong shape, which is then asked for again. */
  read(text: string): T;
}

function retryAfterMs(headers: Response['headers']): number | undefined {
  const value = headers.get('retry-after') ?? '';
  const wait = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/** Asks one service one question at a time, at its pace, backing off when it is busy. */
export class Service {
  private nextRequest = 0;
  private reached = false;
  private spent?: string;

  constructor(
    private readonly options: ServiceOptions,
    private readonly signal?: AbortSignal,
  ) {}

  /** Undefined when the service does not know the thing asked for. */
  async ask<T>(question: Question<T>): Promise<T | undefined> {
    const { name, intervalMs } = this.options;
    for (let attempt = 1; ; attempt++) {
      if (this.spent) throw new ServiceStopped(this.spent);
      await sleep(Math.max(0, this.nextRequest - Date.now()), undefined, { signal: this.signal });
      this.nextRequest = Date.now() + intervalMs;
      const outcome = await this.attempt(question);
      if ('answer' in outcome) return outcome.answer;
      const wait = outcome.waitMs ?? FIRST_BACKOFF_MS * 2 ** (attempt - 1);
      if (attempt === ATTEMPTS || wait > LONGEST_WAIT_MS)
        throw new ServiceStopped(this.spent ?? `${name} ${outcome.failure}. Try again later.`);
      this.nextRequest = Math.max(this.nextRequest, Date.now() + wait);
    }
  }

  private async attempt<T>(
    question: Question<T>,
  ): Promise<{ answer: T | undefined } | { failure: string; waitMs?: number }> {
    const { name, key, budgetSpent } = this.options;
    let response: Response;
    try {
      response = await this.send(question);
    } catch (error) {
      this.signal?.throwIfAborted();
      // A connection that worked before is given time to come back.
      if (error instanceof UserError && !this.reached) throw error;
      return { failure: 'stopped answering' };
    }
    this.reached = true;
    this.spent = budgetSpent?.(response.headers);
    const { status, ok } = response;
    const text = await response.text().catch(() => '');
    this.signal?.throwIfAborted();
    if (status === 404) return { answer: undefined };
    if (status === 429 || status >= 500) {
      const failure = status === 429 ? 'is limiting requests' : `is failing (HTTP ${status})`;
      return { failure, waitMs: retryAfterMs(response.headers) };
    }
    if (status === 401 || status === 403)
      throw new ServiceStopped(
        `${name} refuses ${key ? `the key (${key.variable})` : 'access'} with HTTP ${status}.`,
      );
    if (!ok) throw new QuestionRefused(`${name} refuses the request with HTTP ${status}.`);
    try {
      return { answer: question.read(text) };
    } catch {
      return { failure: 'sends replies that cannot be read' };
    }
  }

  private send({
    path,
    query = {},
    accept = 'application/json',
    body,
  }: Question<unknown>): Promise<Response> {
    const { address, key } = this.options;
    const url = new URL(address.replace(/\/$/, '') + path);
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, String(value));
    const timeout = AbortSignal.timeout(REPLY_TIMEOUT_MS);
    return httpRequest(url, {
      ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
      headers: { accept, ...(body !== undefined && { 'content-type': 'application/json' }), ...key?.headers },
      redirect: key ? 'error' : 'follow',
      signal: this.signal ? AbortSignal.any([this.signal, timeout]) : timeout,
    });
  }
}
