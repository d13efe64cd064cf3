// Papers in a few words, as plain text.
import { CITE, MATH, OTHER } from '../../model/text/markers';
import { type Paper, shortAuthors, surname } from '../paper';

/** "Smith et al. 2019", or as much of that as is known. */
export function authorYear(paper: Paper): string {
  return `${shortAuthors(paper)} ${paper.year ?? ''}`.trim();
}

/** "Smith 2019", for where there is no room for co-authors. */
export function firstAuthorYear({ authors: [first = ''], year }: Paper): string {
  return `${surname(first)} ${year ?? ''}`.trim();
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\s+\S*$|[\ud800-\udbff]$/, '')}…` : text;
}

/** "Smith et al. 2019, “Its title”", short enough for a menu. */
export function nameOf(paper: Paper): string {
  const title = paper.title && `“${shorten(paper.title, 60)}”`;
  return (
    [authorYear(paper), title, paper.retracted && 'RETRACTED'].filter(Boolean).join(', ') ||
    'a paper without a title'
  );
}

/** Only ever http or https, since a .bib may hold any address. */
export function linkTo({ doi, arxiv, url }: Paper): string | undefined {
  if (doi) return `https://doi.org/${doi.split('/').map(encodeURIComponent).join('/')}`;
  if (arxiv) return `https://arxiv.org/abs/${arxiv}`;
  return url && /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url).href : undefined;
}

/** Prose with its markers spelled for a reader. */
export function readable(prose: string): string {
  return prose.replaceAll(CITE, '[★]').replaceAll(OTHER, '[…]').replaceAll(MATH, '⟨formula⟩').trim();
}
