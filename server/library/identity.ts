// When two records are one paper.
import { hash } from 'node:crypto';
import { surname, type Paper } from '../paper';
import { isPreprint, lastingDoi } from './versions';

/** Shorter titles, such as "Editorial" or "Deep Learning", name many works. */
const DISTINCTIVE_TITLE_LETTERS = 16;
/** The online and the printed date of one article often differ by a year. */
const YEARS_APART = 1;
const YEARS_FROM_PREPRINT = 5;
const GREEK =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega';
/** What people spell in several ways, and Unicode does not decompose. */
const SPELLED_OUT: Record<string, string> = {
  ...Object.fromEntries(GREEK.split(' ').map((name, i) => [String.fromCharCode(0x3b1 + i), name])),
  ...{ '&': ' and ', '++': 'plusplus', ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i' },
};

function words(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/\+\+|[&α-ωßæœøłđı]/g, (sign) => SPELLED_OUT[sign]);
  return plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** A title without case, accents, spaces or punctuation. */
export function normalTitle(title: string): string {
  return words(title).join('');
}

/** The last word of a surname, since sources disagree on where "van der" belongs. */
export function familyName(author = ''): string {
  return words(surname(author)).at(-1) ?? '';
}

/** First author, year, volume and page: all that the styles of physics and astronomy print of a reference. */
export function placeInPrint({ authors, year, volume, pages }: Paper): string | undefined {
  const page = pages?.match(/\d+/)?.[0];
  return authors.length && year && volume && page
    ? `${familyName(authors[0])} ${year} ${volume} ${page}`
    : undefined;
}

/** Look-up keys: two records for which `samePaper` holds share at least one. */
export function identityKeys(paper: Paper): string[] {
  const title = normalTitle(paper.title);
  const keys = title ? [`title:${title}`] : [];
  if (paper.doi) keys.push(`doi:${paper.doi}`);
  if (paper.arxiv) keys.push(`arxiv:${paper.arxiv}`);
  const place = placeInPrint(paper);
  if (place) keys.push(`place:${place}`);
  return keys;
}

/** The same for a paper in any library. Works with one title share it, so it is no proof of identity. */
export function stableId(paper: Paper): string {
  const title = normalTitle(paper.title);
  const distinctive = title.length >= DISTINCTIVE_TITLE_LETTERS;
  const untitled = title ? '' : (paper.doi ?? paper.arxiv ?? `${paper.year} ${paper.volume} ${paper.pages}`);
  const name = distinctive ? title : `${title} ${familyName(paper.authors[0])} ${untitled}`;
  return hash('sha1', name).slice(0, 16);
}

/** Whether one title has half the words of the other, and they are not two parts of a series. */
function titlesResemble(a: Paper, b: Paper): boolean {
  if (a.title === b.title) return true;
  const [first, second] = [words(a.title), words(b.title)];
  if (differ(partOf(first), partOf(second))) return false;
  const halfIn = (title: string[], other: string): boolean => {
    const telling = title.filter((word) => word.length > 3);
    return telling.filter((word) => other.includes(word)).length * 2 >= telling.length;
  };
  return halfIn(first, second.join('')) || halfIn(second, first.join(''));
}

function partOf(title: string[]): number | undefined {
  const part = title.includes('part') ? title[title.indexOf('part') + 1] : undefined;
  return Number(part) || ['i', 'ii', 'iii', 'iv', 'v', 'vi'].indexOf(part ?? '') + 1 || undefined;
}

/** The order of authors may change between versions, and the second stands in for a first who is misspelt. */
function sameAuthors(a: Paper, b: Paper): boolean {
  const among = (name: string, { authors }: Paper): boolean =>
    authors.some((author) => words(author).includes(name));
  if (among(familyName(a.authors[0]), b) || among(familyName(b.authors[0]), a)) return true;
  const second = familyName(a.authors[1]);
  return second !== '' && second !== 'others' && second === familyName(b.authors[1]);
}

export function differ<T>(a: T | undefined, b: T | undefined): boolean {
  return Boolean(a && b) && a !== b;
}

/** Citation exports are often a page off, and give "1–12" for an article that has a number instead. */
function startApart(a: Paper, b: Paper): boolean {
  const [first, second] = [a, b].map(({ pages }) => parseInt(pages ?? ''));
  return first > 1 && second > 1 && Math.abs(first - second) > 1;
}

/** Whether the records share a DOI or an arXiv id, and nothing says that it was pasted into the wrong entry. */
export function sameIdentifier(a: Paper, b: Paper): boolean {
  // Chapters often carry the DOI of their book, and a preprint may be retitled.
  if (a.doi && a.doi === b.doi && titlesResemble(a, b)) {
    const anonymous = !a.authors.length || !b.authors.length;
    if (anonymous || sameAuthors(a, b) || normalTitle(a.title) === normalTitle(b.title)) return true;
  }
  return Boolean(a.arxiv) && a.arxiv === b.arxiv && (titlesResemble(a, b) || sameAuthors(a, b));
}

/** Two published items under one title: a regular column, the volumes of a book, a paper and its erratum. */
function separateItems(a: Paper, b: Paper): boolean {
  if (differ(a.arxiv, b.arxiv)) return true;
  if (isPreprint(a) || isPreprint(b)) return false;
  if (differ(lastingDoi(a), lastingDoi(b))) return true;
  if (differ(a.venue && normalTitle(a.venue), b.venue && normalTitle(b.venue))) return false;
  return differ(a.volume, b.volume) || (Boolean(a.volume) && startApart(a, b));
}

/** By identifier, or by title with author and year. A preprint and its published version are one paper. */
export function samePaper(a: Paper, b: Paper): boolean {
  if (sameIdentifier(a, b)) return true;
  if (!a.title || !b.title)
    return Boolean(placeInPrint(a)) && placeInPrint(a) === placeInPrint(b) && !differ(a.doi, b.doi);
  const title = normalTitle(a.title);
  if (!title || title !== normalTitle(b.title) || separateItems(a, b)) return false;
  const distinctive = title.length >= DISTINCTIVE_TITLE_LETTERS;
  const hadPreprint = [a, b].some((paper) => paper.arxiv || isPreprint(paper));
  const allowed = hadPreprint ? YEARS_FROM_PREPRINT : distinctive ? YEARS_APART : 0;
  if (a.year && b.year && Math.abs(a.year - b.year) > allowed) return false;
  if (!a.authors.length || !b.authors.length) return distinctive;
  return sameAuthors(a, b);
}
