import { z } from 'zod';
import { publishedDoi } from '../../library/versions';
import type { SourceCitation, SourceRecord } from '../../library/records';
import { cleanPaper } from '../clean-paper';
import { searchWords, type Catalogue, type Listing } from './catalogue';
import { markSentences } from './mark-sentences';
import { Service } from './service';
import { SEMANTIC_SCHOLAR } from './settings';

const PAGE_SIZE = 500;
const MOST_REFERENCES = 1000;
/** Only about half of the citing papers come with a sentence, and the others are not kept. */
const CITING_ASKED_PER_KEPT = 5;
const PAPER_FIELDS = 'externalIds,title,authors,year,venue';
const LISTING_FIELDS = `${PAPER_FIELDS},abstract,openAccessPdf`;

const text = z.string().nullish();
const notice = z.object({ disclaimer: text }).nullish();
const paperSchema = z
  .object({
    paperId: z.string(),
    title: z.string(),
    externalIds: z.object({ DOI: text, ArXiv: text }).nullish(),
    authors: z.array(z.object({ name: text })).nullish(),
    year: z.number().nullish(),
    venue: text,
    abstract: text,
    openAccessPdf: notice,
  })
  // An id that the service does not know answers null, and so does the id of a reference that it could not link.
  .optional()
  .catch(undefined);
const linksSchema = z.object({
  next: z.number().nullish(),
  citingPaperInfo: z.object({ openAccessPdf: notice }).nullish(),
  data: z
    .array(
      z.object({
        contexts: z.array(z.string()).nullish(),
        citedPaper: paperSchema,
        citingPaper: paperSchema,
      }),
    )
    .nullable(),
});
const matchSchema = z.object({ data: z.array(paperSchema).default([]) });

function withheld(pdf: z.infer<typeof notice>, field: string): boolean {
  return new RegExp(`elided[^.]*${field}`).test(pdf?.disclaimer ?? '');
}

function listingsOf(found: z.infer<typeof paperSchema>): Listing[] {
  if (!found) return [];
  const { paperId, externalIds, authors, openAccessPdf, ...fields } = found;
  const names = authors?.map(({ name }) => name);
  const paper = cleanPaper({ ...fields, authors: names, doi: externalIds?.DOI, arxiv: externalIds?.ArXiv });
  return [{ record: { id: paperId, paper }, abstractWithheld: withheld(openAccessPdf, 'abstract') }];
}

function citationsOf(citing: SourceRecord, cited: SourceRecord, contexts: string[]): SourceCitation[] {
  return markSentences(contexts, cited.paper).map((text) => ({ citing: citing.id, cited: cited.id, text }));
}

export function semanticScholar(key: string, signal: AbortSignal): Catalogue {
  const service = new Service(
    {
      name: SEMANTIC_SCHOLAR.name,
      address: SEMANTIC_SCHOLAR.address(),
      intervalMs: 1050,
      key: { variable: SEMANTIC_SCHOLAR.keyVariable, headers: { 'x-api-key': key } },
    },
    signal,
  );

  async function links(
    path: string,
    most: number,
  ): Promise<{ linked: { record: SourceRecord; contexts: string[] }[]; refused: boolean }> {
    const linked = [];
    let offset: number | null | undefined = 0;
    while (typeof offset === 'number' && offset < most) {
      const page: z.infer<typeof linksSchema> | undefined = await service.ask({
        path,
        query: { fields: `contexts,${PAPER_FIELDS}`, offset, limit: Math.min(PAGE_SIZE, most - offset) },
        read: (reply) => linksSchema.parse(JSON.parse(reply)),
      });
      if (page?.data === null || withheld(page?.citingPaperInfo?.openAccessPdf, 'references'))
        return { linked, refused: true };
      for (const { citedPaper, citingPaper, contexts } of page?.data ?? [])
        for (const { record } of listingsOf(citedPaper ?? citingPaper))
          linked.push({ record, contexts: contexts ?? [] });
      offset = page?.next && page.next > offset ? page.next : undefined;
    }
    return { linked, refused: false };
  }

  return {
    name: SEMANTIC_SCHOLAR.name,
    batchSize: 100,
    async byIdentifier(papers) {
      const found = await service.ask({
        path: '/paper/batch',
        query: { fields: LISTING_FIELDS },
        body: {
          ids: papers.map((paper) =>
            paper.arxiv && !publishedDoi(paper) ? `ARXIV:${paper.arxiv}` : `DOI:${paper.doi}`,
          ),
        },
        read: (reply) => z.array(paperSchema).parse(JSON.parse(reply)),
      });
      return found?.flatMap(listingsOf) ?? [];
    },
    async byTitle(title) {
      const found = await service.ask({
        path: '/paper/search/match',
        query: { query: searchWords(title), fields: LISTING_FIELDS },
        read: (reply) => matchSchema.parse(JSON.parse(reply)),
      });
      return found?.data.flatMap(listingsOf) ?? [];
    },
    async neighbourhood(listed, mostCiting) {
      const path = `/paper/${encodeURIComponent(listed.id)}`;
      const references = await links(`${path}/references`, MOST_REFERENCES);
      const citing = (await links(`${path}/citations`, mostCiting * CITING_ASKED_PER_KEPT)).linked
        .map(({ record, contexts }) => ({ record, citations: citationsOf(record, listed, contexts) }))
        .filter(({ citations }) => citations.length)
        .slice(0, mostCiting);
      return {
        records: [...references.linked, ...citing].map(({ record }) => record),
        citations: [
          ...references.linked.flatMap(({ record, contexts }) => [
            { citing: listed.id, cited: record.id, text: '' },
            ...citationsOf(listed, record, contexts),
          ]),
          ...citing.flatMap(({ citations }) => citations),
        ],
        referencesWithheld: references.refused,
      };
    },
  };
}
