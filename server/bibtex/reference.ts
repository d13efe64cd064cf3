import { NOT_PUBLIC, type Paper } from '../paper';
import { allAuthors, leadingAuthors } from './author-list';
import { findArxiv, findDoi } from './identifiers';

/** Stands in a reference where its style starts a new block, as \newblock does. */
export const BLOCK = '\u241e';

const LONGEST = 20_000;
const YEAR = String.raw`(?:1[5-9]|20)\d\d`;
const DATE = String.raw`(?:\((?:\p{L}{3,9}\.? )?(${YEAR})[a-z]?(?:,[^()]{1,20})?\)|(${YEAR})[a-z]?(?=[.,:;]|$)|[([]n\. ?d\.[)\]])`;
const LEADING_DATE = new RegExp(`^[.,:; ]*(?:${DATE}[.,:; ]*)?`, 'u');
const TRAILING_DATE = new RegExp(`[, ]{0,3}${DATE}[.,: ]{0,3}$`, 'u');
const ANY_YEAR = new RegExp(String.raw`(?<![\d–/-]|\d\.)(?:1[89]|20)\d\d(?![\d–]|[.-]\d{3})`, 'g');
const BRACKETED_YEAR = new RegExp(String.raw`\((${YEAR})\)`);
/** Addresses and numbers that would pass for a title or a year. */
const NOISE =
  /(?:(?:URL|Available(?: at)?|doi|DOI):? ?)?(?:\b[a-z][a-z\d]{1,9}:\/\/[^\s\u241e]+|\b10\.\d{4,9}\/[^\s\u241e]+)|\[Online\]\.?|IS[SB]N:? [\dX–-]+|[[(]?(?:Online[;,] |Last )?(?:[Aa]ccessed|Retrieved|[Vv]isited on):? [^\u241e]{0,16}?\d{4}[\d-]*[\])]?/g;
/** What some styles add to a title when the work has no venue, or is a book. */
const TITLE_TAIL = new RegExp(
  String.raw`, (?:\p{L}{3,9}\.? )?${YEAR}[a-z]?\.?$|, (?:volume|vol\.|pages|chapter) \d.*|, [^,]{0,40}(?:Tech(?:nical|\.) (?:Note|Rep)|Code Library|Ph\.? ?D\.? [tT]hesis).*| \(\d\w\w ed\.?\)?$`,
  'u',
);
const QUOTED = /^(?:“(.+?)”(?![^“]*”[,.]? [A-Z])|“(.+)”|"(.+?)"|‘(.+?)’(?!\p{L})|«(.+?)»|„(.+?)“)/u;
/** A full stop that ends a title, unlike those of "vs." and "E. coli"; or a mark that a venue follows. */
const TITLE_END =
  /(?<!\b(?:vs|[Nn]o|St|Mr|e\.g|i\.e|U\.S|[Vv]ol|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|\.\.)|[.:] [IVX]{1,4})\.(?<! \p{Lu}\.(?= \p{Ll}))(?= (?![IVX]{1,4}[.:] |Part [\dI]|(?!in:? |arXiv)\p{Ll}[^\d.]{8,200}\. \p{Lu})|$)|(?<=[?!])(?= (?:In:? |arXiv|\p{Lu}(?:[^.?](?!\. In )){0,80}[, ]\d))|, [iI]n:? (?=[\p{Lu}\d‘“])|,? \(?arXiv/u;
/** A journal's name and then numbers, where styles without titles put them. */
const JOURNAL_ONLY =
  /^(?:arXiv|[Ii]n[: ]|preprint|(?:(?:\p{Lu}[\p{L}&]{0,14}|of|and|the|&)(?:\. ?|\.?, | )){1,7}(?:\(?\d+\)?(?:[,:]| ?\(| \d|\.?$)|in press|submitted|arXiv))/u;

const trimmed = (text: string): string =>
  text.replace(/^[\s.,:;]+/, '').replace(/(?<![\s.,:;])[\s.,:;]+$/, '');

/** Splits what follows the authors and the date into the title and the rest. */
function splitTitle(text: string, commaStyle: boolean): [title: string, rest: string] {
  const quoted = QUOTED.exec(text);
  if (quoted && (/[,.?!].$/.test(quoted[0]) || /^(?:[,.]| \(| [iI]n\b|$)/.test(text.slice(quoted[0].length))))
    return [quoted.slice(1).join(''), text.slice(quoted[0].length)];
  if (
    JOURNAL_ONLY.test(text) &&
    (commaStyle ||
      !/^[^.]{12,}\. |^[^.]+\. (?:In|Journal|Proceedings|Annals|Nature|Science|IEEE|ACM)\b/.test(text))
  )
    return ['', text];
  let end = TITLE_END.exec(text)?.index ?? text.length;
  // Where commas separate the parts, the title ends at the last one before the venue's first number or full stop.
  if (commaStyle && !/^, [iI]n/.test(text.slice(end))) {
    const stop = Math.min(end, text.search(/ \(?\d+\)?(?:,|: ?\d| ?\(|\.?$)|, vol\.|$/));
    const comma = text
      .slice(0, stop)
      .replace(/,$/, '')
      .search(/, (?=[\p{Lu}][^,]*$)/u);
    end = comma > 0 ? comma : stop;
  }
  return [text.slice(0, end), text.slice(end)];
}

/** The venue, volume and pages in what follows the title. */
function publication(rest: string): Partial<Paper> {
  const found: Partial<Paper> = {};
  const text = trimmed(rest).replace(/^[Ii]n:? /, '');
  const venue = trimmed(/^.*?(?=,| \(| \d+(?:[,:;.( ]|$)|\. (?:\d|pp?\.)|$)/.exec(text)![0]);
  if (/\p{L}{2}/u.test(venue) && !/^(?:URL|pp?\b|pages|ISBN|doi)/.test(venue)) found.venue = venue;
  const numbers = text.slice(venue.length).replace(new RegExp(`\\(${YEAR}\\)|${YEAR}[a-z]?(?=;|\\.?$)`), '');
  const [, volume, pages] =
    /^[,.; ]{0,4}(?:vol(?:ume|\.) )?(\d{1,4})(?: ?\([^()]{1,9}\)|, no\. \d+)?[,: ]{1,3}(?:pp?\. )?([A-Za-z]?\d+(?:[–-][A-Z]?\d+)?)/.exec(
      numbers,
    ) ?? [];
  const range = pages ?? /\b(?:pp?\.|pages) ?(\d+(?:[–-]\d+)?)/.exec(text)?.[1];
  return { ...found, ...(volume && { volume }), ...(range && { pages: range }) };
}

interface Parts {
  authors: string[];
  year?: string;
  title: string;
  rest: string;
}

function fromBlocks(blocks: string[]): Parts {
  const dated = blocks.length > 2 && TRAILING_DATE.exec(blocks[1])?.index === 0;
  const [head, second, ...others] = dated ? [`${blocks[0]} ${blocks[1]}`, ...blocks.slice(2)] : blocks;
  const date = TRAILING_DATE.exec(head);
  const parts = { authors: allAuthors(head.slice(0, date?.index)), year: date?.[1] ?? date?.[2] };
  if (others.length === 0 && JOURNAL_ONLY.test(second) && !TITLE_TAIL.test(second))
    return { ...parts, title: '', rest: second };
  return { ...parts, title: /^[“"‘](.*)[”"’][.,]?$/.exec(second)?.[1] ?? second, rest: others.join(' ') };
}

function fromRunningText(text: string): Parts {
  let { authors, end } = leadingAuthors(text);
  if (authors.length === 0) {
    // An organisation, or the dash that stands for the authors of the reference before.
    const group = /^(?:[—–_-]+(?=[ ,.])|[^.,(“]{2,80}?(?=[.,]| \(| \d{4}))/.exec(text)?.[0] ?? '';
    [authors, end] = [/\p{L}/u.test(group) ? [group] : [], group.length];
  }
  const date = LEADING_DATE.exec(text.slice(end))!;
  const after = text.slice(end + date[0].length, end + 2000);
  // Astronomy's "Smith, J. 2003, Journal, 12, 345" gives a title only to a book.
  const untitled =
    date[2] &&
    /,\s*$/.test(date[0]) &&
    /^(?:\d|[^,(]*(?:$|, ?(?:\d|$|arXiv|in press|submitted)))/.test(after);
  const [title, rest] = untitled ? ['', after] : splitTitle(after, /,\s*$/.test(date[0]));
  return { authors, year: date[1] ?? date[2], title, rest };
}

/**
 * The paper that a formatted reference describes, in any common style. The text is plain, without its label.
 * The title is empty where the style prints none, as many in physics and astronomy do.
 */
export function parseReference(reference: string): Paper {
  const whole = reference.slice(0, LONGEST).replace(/\s+/g, ' ').trim();
  const blocks = whole
    .replace(NOISE, '')
    .replace(/ {2,}/g, ' ')
    .split(BLOCK)
    .map((block) => block.trim())
    .filter((block) => /[\p{L}\d]/u.test(block));
  // Some styles start a block only before the venue, so that the first holds the title too.
  const authorsAlone =
    blocks.length > 1 &&
    !/ \p{Ll}{4,} \p{Ll}{2,}/u.test(blocks[0].slice(leadingAuthors(blocks[0]).end).replace(/.*,/, ''));
  let parts = authorsAlone ? fromBlocks(blocks) : fromRunningText(blocks.join(' '));
  // A web page without an author has nothing but its title and date.
  if (/^\d{4}[a-z]?$/.test(trimmed(parts.title)))
    parts = { ...parts, authors: [], title: blocks[0], rest: blocks.slice(1).join(' ') };
  const title = trimmed(trimmed(parts.title).replace(TITLE_TAIL, ''));
  const later = blocks.join(' ').replace(title, '');
  const year = parts.year ?? BRACKETED_YEAR.exec(later)?.[1] ?? later.match(ANY_YEAR)?.at(-1);
  const [doi, arxiv] = [findDoi(whole), findArxiv(whole)];
  const url = /https?:\/\/[^\s\u241e]*[^\s.,;)}\u241e]/.exec(whole)?.[0];
  return {
    title,
    authors: parts.authors,
    ...(year && { year: Number(year) }),
    ...publication(parts.rest),
    ...(NOT_PUBLIC.test(later) && !doi && !arxiv && { type: 'unpublished' }),
    ...(doi && { doi }),
    ...(arxiv && { arxiv }),
    ...(url && { url }),
  };
}
