import { decodeHTMLStrict } from 'entities';
import { findArxiv, findDoi } from '../bibtex/identifiers';
import { lastFirst } from '../bibtex/names';
import type { Paper } from '../paper';

type Loose = string | number | null | undefined;
const TEXT_FIELDS = [
  'type',
  'venue',
  'abstract',
  'keywords',
  'volume',
  'number',
  'pages',
  'publisher',
] as const;

/** A paper as a service or a reference manager gives it. */
export type LoosePaper = Partial<
  Record<(typeof TEXT_FIELDS)[number] | 'title' | 'year' | 'doi' | 'arxiv' | 'url', Loose>
> & {
  /** A name is split into "Last, First" unless it has a comma or comes as `{ whole }`. */
  authors?: (Loose | { whole: string })[] | null;
  retracted?: boolean | null;
};

/** Only known tags, since "p < 0.05 and n > 3" is text. */
const INLINE_TAG =
  /<\/?(?:jats:)?(?:i|b|u|a|em|strong|italic|bold|su[bp]|scp?|tt|span|mml:\w+|inline-formula|tex-math|ext-link)(?: [^<>]*=[^<>]*)?\/?>/gi;
const BLOCK_TAG = /<\/?(?:jats:[\w-]+|p|br|h\d|title|div)(?: [^<>]*=[^<>]*)? ?\/?>/gi;

/** Publishers deposit HTML and JATS markup in their metadata, often escaped twice. */
function withoutMarkup(value: Loose): string {
  return decodeHTMLStrict(decodeHTMLStrict(String(value ?? '')))
    .replace(/<(jats:)?title>\s*abstract\s*<\/(jats:)?title>/i, '')
    .replace(INLINE_TAG, '')
    .replace(BLOCK_TAG, ' ')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

export function cleanPaper(loose: LoosePaper): Paper {
  const authors = (loose.authors ?? []).map((name) =>
    name && typeof name === 'object' ? withoutMarkup(name.whole) : lastFirst(withoutMarkup(name)),
  );
  // Library catalogues put a space before a colon, and PubMed ends a title with a full stop.
  const title = withoutMarkup(loose.title)
    .replace(' : ', ': ')
    .replace(/(?<=\p{Ll}{5})\.$/u, '');
  const paper: Paper = { title, authors: authors.filter(Boolean) };
  for (const field of TEXT_FIELDS) {
    const text = withoutMarkup(loose[field]);
    if (text) paper[field] = text;
  }
  if (paper.venue?.match(/^https?:/)) delete paper.venue;
  const year = /[12]\d{3}/.exec(`${loose.year}`);
  if (year) paper.year = Number(year[0]);
  const doi = findDoi(`${loose.doi} ${loose.url}`);
  if (doi) paper.doi = doi;
  const arxiv =
    findArxiv(`${loose.arxiv}`) ?? findArxiv(`${doi} ${loose.url} ${loose.number} ${loose.venue}`);
  if (arxiv) paper.arxiv = arxiv;
  if (/^https?:\/\/\S+$/.test(`${loose.url}`)) paper.url = `${loose.url}`;
  if (loose.retracted) paper.retracted = true;
  return paper;
}
