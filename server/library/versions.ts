// Whether a record describes a preprint or a published version.
import type { Paper } from '../paper';

/** arXiv, bioRxiv and medRxiv, SSRN, Research Square, ChemRxiv, Preprints.org, TechRxiv, Authorea and OSF's servers. */
const PREPRINT_DOI = /^10\.(1101\/\d|2139\/ssrn|21203\/rs|(48550|26434|20944|36227|22541|312(19|3[45]))\/)/;
/** Zenodo, figshare, Dryad, OSF and ResearchGate give a DOI to whatever is deposited: papers, data or software. */
const REPOSITORY_DOI = /^10\.(5281|6084|5061|17605|13140)\//;
const REPOSITORY_VENUE = /^(zenodo|figshare|dryad)/i;
const PREPRINT_VENUE = /rxiv|^corr\b|preprint|e-?prints?\b|^ssrn|^research square/i;
const OUTLET =
  /\b(?:journal|j\.|proc|conf|trans|workshop|sympos|advances|annals|letters|review|meeting|nature|science)/i;

export const isDeposit = (doi: string): boolean => REPOSITORY_DOI.test(doi);

/** A DOI that names one item for good, unlike a preprint's, which the published version's replaces. */
export const lastingDoi = ({ doi }: Paper): string | undefined =>
  doi && !PREPRINT_DOI.test(doi) ? doi : undefined;

/** The paper's DOI, if a publisher gave it. */
export function publishedDoi(paper: Paper): string | undefined {
  const doi = lastingDoi(paper);
  return doi && !isDeposit(doi) ? doi : undefined;
}

/** Whether the record describes a preprint, and names no published version. */
export function isPreprint(paper: Paper): boolean {
  if (publishedDoi(paper)) return false;
  if (paper.venue) return PREPRINT_VENUE.test(paper.venue);
  return Boolean(paper.arxiv || (paper.doi && !isDeposit(paper.doi))) || paper.type === 'unpublished';
}

/** Whether the record gives good reason to think that the work has appeared. A venue may be misread from a PDF. */
export function isPublished(paper: Paper): boolean {
  if (publishedDoi(paper)) return true;
  const { venue, volume } = paper;
  if (!venue || isPreprint(paper) || REPOSITORY_VENUE.test(venue) || /[[\]]/.test(venue)) return false;
  return Boolean(volume) || OUTLET.test(venue) || /\p{Lu}{3}/u.test(venue);
}
