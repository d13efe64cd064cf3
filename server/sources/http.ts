import type { Response } from 'undici';
import { name, version } from '../../package.json';
import { messageOf, UserError } from '../errors';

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

/** The one way out of the machine. Any status is returned. Errors name the host alone, since an address may hold a key. */
export async function httpRequest(url: string | URL, options: HttpOptions = {}): Promise<Response> {
  const { proxiedFetch } = await import('./proxy');
  const headers = { 'user-agent': `${name}/${version}`, ...options.headers };
  return proxiedFetch(url, { ...options, headers }).catch(({ cause }: { cause?: NodeJS.ErrnoException }) => {
    options.signal?.throwIfAborted();
    // Without a cause the request was never sent, and the message may quote a header.
    const reason = cause ? (cause.code ?? messageOf(cause)) : 'the address or the key is not valid';
    throw new OfflineError(`Cannot reach ${new URL(url).host} (${reason}).`);
  });
}
