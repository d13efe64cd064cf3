import { z } from 'zod';
import { type Paper, RETRACTED_TITLE } from '../../paper';
import { cleanPaper } from '../clean-paper';
import { searchWords, type Catalogue, type Listing } from './catalogue';
import { Service, type ServiceOptions } from './service';
import { OPENALEX, openAlexKey } from './settings';

const PAGE_SIZE = 100;
const MOST_REFERENCES = 1000;
const TITLE_CANDIDATES = 10;

const text = z.string().nullish();
const workSchema = z.object({
  id: z.string(),
  doi: text,
  title: text,
  type: text,
  publication_year: z.number().nullish(),
  authorships: z
    .array(z.object({ author: z.object({ display_name: text }).nullish(), raw_author_name: text }))
    .nullish(),
  primary_location: z
    .object({
      landing_page_url: text,
      raw_type: text,
      raw_source_name: text,
      source: z.object({ display_name: text, type: text }).nullish(),
    })
    .nullish(),
  biblio: z.object({ volume: text, issue: text, first_page: text, last_page: text }).nullish(),
  is_retracted: z.boolean().nullish(),
  referenced_works: z.array(z.string()).nullish(),
  abstract_inverted_index: z.record(z.string(), z.array(z.number())).nullish(),
});
const pageSchema = z.object({
  meta: z.object({ next_cursor: text }),
  // One odd record must not cost its page.
  results: z.array(workSchema.optional().catch(undefined)),
});
type Work = z.infer<typeof workSchema>;

const ENTRY_TYPES: Record<string, string> = {
  book: 'book',
  'book-chapter': 'incollection',
  dissertation: 'phdthesis',
  report: 'techreport',
};

function entryType({ type, primary_location: place }: Work): string {
  if (place?.raw_type === 'proceedings-article' || place?.source?.type === 'conference')
    return 'inproceedings';
  if (place?.raw_type === 'journal-article') return 'article';
  return ENTRY_TYPES[type ?? ''] ?? (place?.source?.type === 'journal' ? 'article' : 'misc');
}

function abstractOf({ abstract_inverted_index: index }: Work): string {
  return Object.entries(index ?? {})
    .flatMap(([word, places]) => places.map((place) => ({ word, place })))
    .sort((a, b) => a.place - b.place)
    .map(({ word }) => word)
    .join(' ');
}

const shortId = (address: string): string => address.slice(address.lastIndexOf('/') + 1);

function listingOf(work: Work): Listing {
  const { primary_location: place, biblio } = work;
  const id = shortId(work.id);
  const paper = cleanPaper({
    // Publishers put the notice into the title, which would then match no reference.
    title: work.is_retracted ? work.title?.replace(RETRACTED_TITLE, '') : work.title,
    authors: work.authorships?.map(({ author, raw_author_name }) => author?.display_name ?? raw_author_name),
    year: work.publication_year,
    type: entryType(work),
    venue: place?.source?.display_name ?? place?.raw_source_name,
    abstract: abstractOf(work),
    doi: work.doi,
    url: work.doi ? undefined : place?.landing_page_url,
    volume: biblio?.volume,
    number: biblio?.issue,
    pages: [...new Set([biblio?.first_page, biblio?.last_page])].filter(Boolean).join('–'),
    retracted: work.is_retracted,
  });
  // A link to a work that is not stored lies dormant until the work is.
  const citations = work.referenced_works?.map((cited) => ({ citing: id, cited: shortId(cited), text: '' }));
  return { record: { id, paper }, citations };
}

const budgetSpent: ServiceOptions['budgetSpent'] = (headers) => {
  if (!(parseFloat(headers.get('x-ratelimit-remaining-usd') ?? '') <= 0)) return undefined;
  const hours = Math.ceil(Number(headers.get('x-ratelimit-reset')) / 3600);
  const advice = openAlexKey() ? '' : ` A free key from openalex.org (${OPENALEX.keyVariable}) allows more.`;
  return `Today's OpenAlex budget is spent. Run this again ${hours ? `in ${hours} h` : 'tomorrow'} to go on.${advice}`;
};

/** A comma or a bar would be read as the syntax of a filter. */
function doisOf({ doi, arxiv }: Paper): string[] {
  return [doi, arxiv && `10.48550/arxiv.${arxiv}`].filter(
    (id): id is string => Boolean(id) && !/[,|]/.test(id!),
  );
}

export function openAlex(signal: AbortSignal): Catalogue {
  const key = openAlexKey();
  const service = new Service(
    {
      name: OPENALEX.name,
      address: OPENALEX.address(),
      intervalMs: 20,
      key: key ? { variable: OPENALEX.keyVariable, headers: { authorization: `Bearer ${key}` } } : undefined,
      budgetSpent,
    },
    signal,
  );

  async function works(query: Record<string, string>, most: number): Promise<Listing[]> {
    const listings: Listing[] = [];
    const perPage = Math.min(most, PAGE_SIZE);
    const select = Object.keys(workSchema.shape).join();
    let cursor: string | null | undefined = '*';
    for (let asked = 0; cursor && asked < most; asked += perPage) {
      const page: z.infer<typeof pageSchema> | undefined = await service.ask({
        path: '/works',
        query: { ...query, select, per_page: perPage, cursor },
        read: (reply) => pageSchema.parse(JSON.parse(reply)),
      });
      listings.push(...(page?.results ?? []).flatMap((work) => (work?.title ? listingOf(work) : [])));
      // A short page is the last, although it may name a cursor that costs a request and leads to nothing.
      cursor = page?.results.length === perPage ? page.meta.next_cursor : undefined;
    }
    return listings;
  }

  return {
    name: OPENALEX.name,
    // A filter takes 100 values, and a paper may have two.
    batchSize: 50,
    async byIdentifier(papers) {
      const dois = [...new Set(papers.flatMap(doisOf))];
      return dois.length ? works({ filter: `doi:${dois.join('|')}` }, 2 * PAGE_SIZE) : [];
    },
    byTitle: (title) => works({ filter: `title.search:${searchWords(title)}` }, TITLE_CANDIDATES),
    async neighbourhood({ id }, mostCiting) {
      const listings = [
        ...(await works({ filter: `cited_by:${id}` }, MOST_REFERENCES)),
        ...(await works({ filter: `cites:${id}`, sort: 'cited_by_count:desc' }, mostCiting)),
      ];
      return {
        records: listings.map(({ record }) => record),
        citations: listings.flatMap(({ citations }) => citations ?? []),
      };
    },
  };
}
