import type { Dispatcher, Response } from 'undici';
import { name, version } from '../../package.json';
import { messageOf, UserError } from '../errors';

const CONNECT_TIMEOUT_MS = 15_000;
const LOOPBACK = 'localhost,127.0.0.1,[::1]';

/** No answer came: the machine is offline, or the host or the proxy is down. */
export class OfflineError extends UserError {}

export interface HttpOptions {
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
  /** `error` suits a request with a key in a header of its own, which a redirect would carry elsewhere. */
  redirect?: 'follow' | 'error';
}

let dispatcher: Dispatcher | undefined;

/**
 * The one way out of the machine: `fetch`, through the proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY name.
 * Any status is returned. Errors name the host alone, since an address may hold a key.
 */
export async function httpRequest(url: string | URL, options: HttpOptions = {}): Promise<Response> {
  const { fetch, EnvHttpProxyAgent } = await import('undici');
  dispatcher ??= new EnvHttpProxyAgent({
    noProxy: `${LOOPBACK},${process.env.no_proxy ?? process.env.NO_PROXY ?? ''}`,
    connect: { timeout: CONNECT_TIMEOUT_MS },
  });
  try {
    const headers = { 'user-agent': `${name}/${version}`, ...options.headers };
    return await fetch(url, { ...options, headers, dispatcher });
  } catch (error) {
    options.signal?.throwIfAborted();
    // Without a cause the request was never sent, and the message may quote a header.
    const { cause } = error as { cause?: NodeJS.ErrnoException };
    const reason = cause ? (cause.code ?? messageOf(cause)) : 'the address or the key is not valid';
    throw new OfflineError(`Cannot reach ${new URL(url).host} (${reason}).`);
  }
}
