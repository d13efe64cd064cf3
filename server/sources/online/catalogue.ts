import type { SourceBatch, SourceCitation, SourceRecord } from '../../library/records';
import type { Paper } from '../../paper';

/** A service's record of a paper, with the links that come with it. */
export interface Listing {
  record: SourceRecord;
  citations?: SourceCitation[];
  /** The publisher forbids the service to pass the abstract on. */
  abstractWithheld?: boolean;
}

export interface Neighbourhood extends SourceBatch {
  /** The publisher forbids the service to pass the reference list on. */
  referencesWithheld?: boolean;
}

/** A service that knows papers and their citations. What it finds are candidates, which the caller verifies. */
export interface Catalogue {
  /** Also the location of its source in the library. */
  name: string;
  /** How many papers `byIdentifier` takes. */
  batchSize: number;
  /** Each paper has a DOI or an arXiv id. */
  byIdentifier(papers: readonly Paper[]): Promise<Listing[]>;
  byTitle(title: string): Promise<Listing[]>;
  /** The papers that a listed paper cites, and at most `mostCiting` of those that cite it. */
  neighbourhood(listed: SourceRecord, mostCiting: number): Promise<Neighbourhood>;
}

/** A title's words alone: punctuation is syntax to both services' searches, and so are AND, OR and NOT. */
export function searchWords(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
}
