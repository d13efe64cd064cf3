import { findArxiv, findDoi } from '../bibtex/identifiers';

export type Identifier = { doi: string } | { arxiv: string };

const DOI_KEY = /^(?:doi:|(?:https?:\/\/)?(?:dx\.)?doi\.org\/)?10\.\d{4,9}\/\S+$/i;
const ARXIV_KEY =
  /^(?:arxiv:|(?:https?:\/\/)?arxiv\.org\/(?:abs|pdf)\/)?(?:\d{4}\.\d{4,5}|[a-z.-]+\/\d{7})(?:v\d+)?$/i;

/** The DOI or arXiv id that a cite key is, bare, prefixed or as an address. */
export function parseIdentifier(key: string): Identifier | undefined {
  const doi = DOI_KEY.test(key) ? findDoi(key) : undefined;
  const arxiv = ARXIV_KEY.test(key) || doi?.startsWith('10.48550/') ? findArxiv(key) : undefined;
  if (arxiv) return { arxiv };
  return doi ? { doi } : undefined;
}
