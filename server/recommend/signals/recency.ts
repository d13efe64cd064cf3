import type { LibraryIndex } from '../index/library-index';
import type { Inquiry } from './signal';

/** Most undated papers are the author's own manuscripts, whose date is \today. */
const UNDATED_YEARS_BEHIND = 1;
const latestYears = new WeakMap<LibraryIndex, number>();

/** The latest of some years but for the last fiftieth, which may be mistyped. */
export function newestOf(years: Int16Array): number {
  return years.toSorted()[Math.floor(0.98 * years.length)] ?? 0;
}

/** The year of the library's newest citations. */
function latestYear(library: LibraryIndex): number {
  if (!latestYears.has(library)) {
    const { shelf, references } = library.data;
    const years = shelf.years.filter((_, paper) => references.starts[paper + 1] > references.starts[paper]);
    latestYears.set(library, newestOf(years));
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
  return (citer) => (years[citer] ? Math.max(0, latest - years[citer]) : UNDATED_YEARS_BEHIND);
}
