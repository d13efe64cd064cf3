import { EnvHttpProxyAgent, fetch, type RequestInit, type Response } from 'undici';
import { UserError } from '../errors';

const CONNECT_TIMEOUT_MS = 15_000;
const LOOPBACK = 'localhost,127.0.0.1,[::1]';

let dispatcher: EnvHttpProxyAgent | undefined;

function proxyAgent(): EnvHttpProxyAgent {
  const direct = process.env.no_proxy ?? process.env.NO_PROXY ?? '';
  try {
    const noProxy = direct === '*' ? direct : `${LOOPBACK},${direct}`;
    return new EnvHttpProxyAgent({ noProxy, connect: { timeout: CONNECT_TIMEOUT_MS } });
  } catch {
    throw new UserError(
      "The proxy's address (HTTPS_PROXY or HTTP_PROXY) must be of the form http://host:port.",
    );
  }
}

/** `fetch`, through the proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY name. Node's own ignores them. */
export function proxiedFetch(url: string | URL, request: RequestInit): Promise<Response> {
  return fetch(url, { ...request, dispatcher: (dispatcher ??= proxyAgent()) });
}
