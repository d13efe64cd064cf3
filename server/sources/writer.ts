// A language model at an OpenAI-compatible address, such as a local Ollama. Nothing calls it until the author names one.
import { z } from 'zod';
import { UserError } from '../errors';
import { httpRequest } from './http';

export interface WriterAddress {
  /** The API's base, such as http://localhost:11434/v1. */
  address: string;
  model: string;
  key?: string;
}

/** A local model may have to be loaded first. */
const TIMEOUT_SECONDS = 60;
const LOOPBACK = /^(?:localhost|127\.0\.0\.1|\[::1\])$/;
const replySchema = z.object({
  choices: z.array(z.object({ message: z.object({ content: z.string() }) })).min(1),
});

function endpointOf({ address, key }: WriterAddress): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UserError(
      "The writer's address must start with http:// or https://, as in http://localhost:11434/v1.",
    );
  }
  if (key && url.protocol === 'http:' && !LOOPBACK.test(url.hostname)) {
    throw new UserError(
      `The key was not sent, because ${url.host} is reached without encryption. Use https://.`,
    );
  }
  const base = url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '');
  url.pathname = `${base || '/v1'}/chat/completions`;
  return url;
}

/** A service's own error message is left out, since some quote the key. */
function refusal(status: number, { host }: URL, model: string): UserError {
  if (status === 401 || status === 403) return new UserError(`${host} refused the key (HTTP ${status}).`);
  if (status === 404)
    return new UserError(`${host} has no model "${model}", or no API at that address (HTTP 404).`);
  return new UserError(`${host} answered HTTP ${status}.`);
}

/** Returns a function from a prompt to the model's reply. Its failures are UserErrors that never hold the key. */
export function addressWriter(
  writer: WriterAddress,
  cancel?: AbortSignal,
): (prompt: string) => Promise<string> {
  return async (prompt) => {
    const url = endpointOf(writer);
    const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    try {
      const response = await httpRequest(url, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          ...(writer.key ? { authorization: `Bearer ${writer.key}` } : {}),
        },
        body: JSON.stringify({
          model: writer.model,
          messages: [{ role: 'user', content: prompt }],
          stream: false,
        }),
        // A redirect would take the manuscript's paragraph to a host that the author never named.
        redirect: 'error',
        signal: cancel ? AbortSignal.any([cancel, timeout]) : timeout,
      });
      const reply = replySchema.safeParse(await response.json().catch(() => undefined));
      if (!response.ok) throw refusal(response.status, url, writer.model);
      if (!reply.success)
        throw new UserError(`${url.host} did not answer as an OpenAI-compatible service does.`);
      return reply.data.choices[0].message.content;
    } catch (error) {
      throw timeout.aborted
        ? new UserError(`${url.host} did not answer within ${TIMEOUT_SECONDS} seconds.`)
        : error;
    }
  };
}
