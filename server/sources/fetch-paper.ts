import { XMLParser } from 'fast-xml-parser';
import { z } from 'zod';
import { UserError } from '../errors';
import type { Identifier } from '../library/identifiers';
import { plainText } from '../latex/plain-text';
import type { Paper } from '../paper';
import { cleanPaper } from './clean-paper';
import { readCslItem } from './csl';
import { Service } from './online/service';
import { ARXIV, DOI_RESOLVER } from './online/settings';

const feedSchema = z.object({
  feed: z.object({
    entry: z
      .object({
        title: z.string(),
        summary: z.string(),
        published: z.string(),
        author: z.array(z.object({ name: z.string() })),
      })
      .optional(),
  }),
});

async function fromArxiv(arxiv: string, signal?: AbortSignal): Promise<Paper> {
  const parser = new XMLParser({ parseTagValue: false, isArray: (tag) => tag === 'author' });
  const entry = await new Service(
    { name: ARXIV.name, address: ARXIV.address(), intervalMs: 3000 },
    signal,
  ).ask({
    path: '/api/query',
    query: { id_list: arxiv },
    accept: 'application/atom+xml',
    read: (reply) => feedSchema.parse(parser.parse(reply)).feed.entry,
  });
  if (!entry) throw new UserError(`arXiv has no paper ${arxiv}.`);
  return cleanPaper({
    title: plainText(entry.title),
    authors: entry.author.map(({ name }) => name),
    year: entry.published,
    type: 'misc',
    abstract: plainText(entry.summary),
    arxiv,
    url: `https://arxiv.org/abs/${arxiv}`,
  });
}

async function fromDoi(doi: string, signal?: AbortSignal): Promise<Paper> {
  const { name, address } = DOI_RESOLVER;
  const item = await new Service({ name, address: address(), intervalMs: 200 }, signal).ask({
    path: `/${doi.split('/').map(encodeURIComponent).join('/')}`,
    accept: 'application/vnd.citationstyles.csl+json',
    // An agency that offers no metadata sends the publisher's page instead.
    read: (reply) => (/^\s*</.test(reply) ? undefined : readCslItem(JSON.parse(reply))),
  });
  if (!item) throw new UserError(`doi.org has no record of ${doi}.`);
  // The address would only repeat the DOI.
  delete item.paper.url;
  return { ...item.paper, doi };
}

/** Asks doi.org or arXiv, sending the identifier alone. A UserError says why when there is no paper. */
export function fetchPaper(identifier: Identifier, signal?: AbortSignal): Promise<Paper> {
  return 'doi' in identifier ? fromDoi(identifier.doi, signal) : fromArxiv(identifier.arxiv, signal);
}
