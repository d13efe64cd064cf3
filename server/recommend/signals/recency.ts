import type { LibraryIndex } from '../index/library-index';
import type { Inquiry } from './signal';

const latestYears = new WeakMap<LibraryIndex, number>();

/** The year of the library's newest citations, past the odd mistyped one. */
function latestYear(library: LibraryIndex): number {
  if (!latestYears.has(library)) {
    const { shelf, references } = library.data;
    const years = shelf.years.filter((_, paper) => references.starts[paper + 1] > references.starts[paper]);
    latestYears.set(library, years.sort()[Math.floor(0.98 * years.length)] ?? 0);
  }
  return latestYears.get(library)!;
}

/**
 * How many years a citing paper lies behind the newest that the manuscript could have read. The library's own end
 * counts as today, so that one gathered years ago still tells its late citations from its early ones.
 */
export function yearsBehind({ catalogue: { library }, draft }: Inquiry): (citer: number) => number {
  const latest = Math.min(latestYear(library), (draft.paper.year ?? Infinity) - 1);
  const { years } = library.data.shelf;
  return (citer) => Math.max(0, latest - years[citer]);
}
