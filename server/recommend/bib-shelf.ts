import type { Paper } from '../paper';
import { readArrays } from './index/array-file';
import { revisionOf, writeBibCache } from './index/bib-cache';
import { type Shelf, ShelfBuilder } from './index/shelf';

export interface BibItem {
  key: string;
  paper: Paper;
}

/** A smaller .bib is shelved faster than a file is read. */
const FEWEST_CACHED = 1000;

function build(items: readonly BibItem[]): Shelf {
  const builder = new ShelfBuilder(items.length);
  for (const { paper, key } of items) builder.add(paper, key);
  return builder.finish();
}

/** A large .bib's shelf is kept in `cacheFile` for the next session. */
export function shelveBib(items: readonly BibItem[], cacheFile?: string): Shelf {
  if (!cacheFile || items.length < FEWEST_CACHED) return build(items);
  const revision = revisionOf([JSON.stringify(items)]);
  const cached = readArrays<Shelf & { revision: string }>(cacheFile, revision);
  if (cached) return cached;
  const shelf = build(items);
  void writeBibCache(cacheFile, { ...shelf, revision });
  return shelf;
}
