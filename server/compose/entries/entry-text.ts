// A paper as an entry that both BibTeX and biber accept, or as an item of `thebibliography`.
import { shortAuthors, spokenName, type Paper } from '../../paper';
import { isTitleCase, proseCase } from '../english/casing';
import { parse } from '../english/tokens';
import { escapeLatex, FORMULA } from '../render/escape';

/** Puts plain text into characters that the manuscript can print. */
type Printable = (text: string) => string;

export interface EntryStyle {
  indent: string;
  newline: string;
  biblatex: boolean;
  /** Letters that may stay as they are; see escapeLatex. */
  native?: string;
  printable: Printable;
}

/** The types that every style knows, each with the field that holds its venue. */
const VENUE_FIELDS = new Map([
  ['article', 'journal'],
  ['inproceedings', 'booktitle'],
  ['incollection', 'booktitle'],
  ['book', 'series'],
  ['proceedings', 'series'],
  ['phdthesis', 'school'],
  ['mastersthesis', 'school'],
  ['techreport', 'institution'],
  ['misc', 'howpublished'],
]);
const TYPE_ALIASES = new Map([
  ['conference', 'inproceedings'],
  ['inbook', 'incollection'],
  ['report', 'techreport'],
  ['collection', 'book'],
]);
const MEETING =
  /\b(proc(eedings|\.)(?! (of the )?(nat|r(oyal|\.)|ieee$))|conf(erence|\.)|workshop|symposium|meeting|congress|advances in neural|^(ACL|EMNLP|NAACL|EACL|COLING|CoNLL|LREC|NeurIPS|NIPS|ICML|ICLR|CVPR|ICCV|ECCV|AAAI|IJCAI|KDD|SIGIR|UAI|AISTATS|COLT)\b)/i;

function typeOf({ type = '', venue }: Paper): string {
  const stated = TYPE_ALIASES.get(type) ?? type;
  // Styles warn of an article without its journal.
  if (!venue && /^(article|in)/.test(stated)) return 'misc';
  if (VENUE_FIELDS.has(stated)) return stated;
  if (stated || !venue || /^(arxiv|corr\b|biorxiv|medrxiv)/i.test(venue)) return 'misc';
  return MEETING.test(venue) ? 'inproceedings' : 'article';
}

/** Braces keep a style from lower-casing acronyms and names. */
function protectCapitals(title: string): string {
  const names = proseCase(title, '', isTitleCase(title)).flatMap(({ text }) =>
    /\p{Lu}/u.test(text) ? text.toLowerCase() : [],
  );
  const isName = (word: string): boolean =>
    /\p{Lu}/u.test(word) && parse(word).some(({ text }) => names.includes(text.toLowerCase()));
  const words = title.trim().match(new RegExp(`(?:${FORMULA.source}|\\S)+`, 'g')) ?? [];
  return words
    .map((word, i) => {
      const latex = escapeLatex(word);
      const capitals =
        /[^\s\-–—/("“'‘]\p{Lu}|\$/u.test(word) || (i > 0 && isName(word)) || latex.includes('{T1}');
      // BibTeX would take a group that opens with a backslash for an accent, and change its case.
      return capitals ? (latex.startsWith('\\') ? `{{${latex}}}` : `{${latex}}`) : latex;
    })
    .join(' ');
}

function authorLatex(author: string, native?: string): string {
  const parts = author.split(',').map((part) => escapeLatex(part.trim(), native));
  if (parts.length > 3 || (parts.length === 1 && /\s/.test(author))) return `{${escapeLatex(author)}}`;
  return parts.map((part) => (/(^| )and( |$)/i.test(part) ? `{${part}}` : part)).join(', ');
}

/** Addresses are read verbatim, so what could end the field or run as a command is percent-encoded. */
const verbatim = (address?: string): string | undefined =>
  address?.replace(/[\\{}^\s"]|[^\p{ASCII}\p{Cs}]/gu, encodeURIComponent);

export function entryText(
  key: string,
  paper: Paper,
  { indent, newline, biblatex, native, printable }: EntryStyle,
): string {
  const type = typeOf(paper);
  const escaped = (text?: string): string | undefined => text && escapeLatex(printable(text).trim());
  const changes = (text = ''): boolean => printable(text) !== text.normalize();
  const authorsLatex = (names: string[]): string =>
    names.map((name) => authorLatex(name, native)).join(' and ');
  const arxiv = verbatim(paper.arxiv);
  const fields = {
    author: authorsLatex(paper.authors.map((author) => printable(author))),
    title: protectCapitals(printable(paper.title)),
    // Classic styles print no eprint, and would leave a preprint without a source.
    [VENUE_FIELDS.get(type)!]: escaped(
      paper.venue ?? (paper.arxiv && !biblatex && type === 'misc' ? `arXiv:${paper.arxiv}` : undefined),
    ),
    year: paper.year?.toString(),
    volume: escaped(paper.volume),
    number: escaped(paper.number),
    pages: escaped(paper.pages?.replace(/\s*[-–]+\s*/g, '–')),
    publisher: escaped(paper.publisher),
    doi: verbatim(paper.doi),
    eprint: arxiv,
    [biblatex ? 'eprinttype' : 'archiveprefix']: arxiv && 'arXiv',
    url: paper.doi ? undefined : verbatim(paper.url),
    // No style prints these. They show the author what was changed, and let AutoCite recognise the paper.
    'original-author': paper.authors.some(changes) && authorsLatex(paper.authors),
    'original-title': changes(paper.title) && escapeLatex(paper.title),
    'original-venue': changes(paper.venue) && escapeLatex(paper.venue!),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value ? `${indent}${name} = {${value}},` : [],
  );
  return [`@${type}{${key},`, ...lines, '}', ''].join(newline);
}

/** With `labelled`, it has the label from which natbib prints the authors and the year. */
export function bibitemText(
  key: string,
  paper: Paper,
  { labelled, printable }: { labelled: boolean; printable: Printable },
): string {
  const { authors, title, venue, volume, pages, year, doi, arxiv } = paper;
  const names = authors.map((author) => (author === 'others' ? 'et al.' : spokenName(author)));
  const place = [
    [venue, volume].filter(Boolean).join(' '),
    pages,
    year,
    doi ? `doi:${doi}` : arxiv && `arXiv:${arxiv}`,
  ];
  const blocks = [names.join(', '), title, place.filter(Boolean).join(', ')].filter(Boolean);
  const label = labelled
    ? `[{${escapeLatex(printable(shortAuthors(paper) || title))}(${year ?? 'n.d.'})}]`
    : '';
  const body = blocks
    .map((block) => printable(block))
    .map((block) => escapeLatex(/[.?!]$/.test(block) ? block : `${block}.`))
    .join('\n\\newblock ');
  const originals = blocks
    .filter((block) => printable(block) !== block.normalize())
    .map((block) => `% ${escapeLatex(block)}\n`);
  return `\\bibitem${label}{${key}}\n${body}\n${originals.join('')}`;
}
