import type { Paper } from '../paper';
import { differ, familyName } from './identity';
import { isPreprint, isPublished, publishedDoi } from './versions';

/** Where a work appeared. A preprint's must not fill gaps in those of the published version. */
const PUBLICATION_FIELDS = ['type', 'venue', 'doi', 'url', 'volume', 'number', 'pages', 'publisher'] as const;

/** One record from two of the same paper. A published version wins over a preprint; otherwise `preferred` does. */
export function mergePapers(preferred: Paper, other: Paper): Paper {
  const [main, rest] = isPreprint(preferred) && isPublished(other) ? [other, preferred] : [preferred, other];
  const otherOutlet = isPublished(main)
    ? isPreprint(rest) || differ(main.type, rest.type)
    : isPreprint(main) && !isPreprint(rest);
  const merged: Paper = {
    title: main.title || rest.title,
    authors: fullerAuthors(main.authors, rest.authors),
  };
  const fill = <Field extends keyof Paper>(field: Field, fromRest: boolean): void => {
    const value = main[field] || (fromRest ? rest[field] : undefined);
    if (value) merged[field] = value;
  };
  for (const field of ['year', 'abstract', 'keywords', 'arxiv', 'retracted'] as const) fill(field, true);
  for (const field of PUBLICATION_FIELDS) fill(field, !otherOutlet);
  if (!publishedDoi(merged) && publishedDoi(rest)) merged.doi = rest.doi;
  return merged;
}

/** The preferred list, unless the other goes on where it is cut short, or has names where it has initials. */
function fullerAuthors(preferred: string[], other: string[]): string[] {
  const named = (list: string[]): number => list.filter((author) => author !== 'others').length;
  const cutShort = !preferred.length || preferred.at(-1) === 'others';
  if (cutShort && named(other) > named(preferred)) return other;
  const hasGivenNames = (list: string[]): boolean => list.some((author) => /,.*\p{Ll}{2}/u.test(author));
  if (!hasGivenNames(other) || hasGivenNames(preferred)) return preferred;
  return other.map((name) => familyName(name)).join() === preferred.map((name) => familyName(name)).join()
    ? other
    : preferred;
}
