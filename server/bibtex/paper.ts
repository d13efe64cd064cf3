import type { MacroLookup } from '../latex/macros';
import { plainText } from '../latex/plain-text';
import { type Paper, RETRACTED_TITLE } from '../paper';
import { findArxiv, findDoi } from './identifiers';
import { parseNames } from './names';

/** Lower-case field names to LaTeX source. */
export type Fields = Readonly<Record<string, string | undefined>>;

const VENUES = 'journal journaltitle booktitle eventtitle school institution howpublished'.split(' ');
const COPIED = ['abstract', 'keywords', 'volume', 'number', 'pages', 'publisher'] as const;
/** Where identifiers hide. Never `abstract` or `annote`, which name other papers. */
const LINKS =
  'doi url eprint arxiv arxivid adsurl journal journaltitle booktitle volume eid pages howpublished note ee title'.split(
    ' ',
  );

function identifiers(fields: Fields): Pick<Paper, 'doi' | 'arxiv' | 'url'> {
  const found: Pick<Paper, 'doi' | 'arxiv' | 'url'> = {};
  for (const name of LINKS) {
    const value = fields[name];
    // Every identifier has four digits in a row and more; a title has one only inside a link.
    if (!value || value.length < 9 || !/\d{4}/.test(value)) continue;
    const text = name === 'title' ? (/\\href\s*\{([^{}]*)/.exec(value)?.[1] ?? '') : value;
    const doi = found.doi ?? findDoi(text);
    const mayBeBare = /^(?:eprint|arxiv)/.test(name) || /[a-z]/i.test(text);
    const arxiv = found.arxiv ?? (mayBeBare ? findArxiv(text) : undefined);
    if (doi) found.doi = doi;
    if (arxiv) found.arxiv = arxiv;
  }
  const links = fields.url ?? `${fields.howpublished} ${fields.note} ${fields.title} ${fields.adsurl}`;
  const url = /https?:\/\/[^\s{}]+/.exec(links.replace(/\{?\\([_%&#~])\}?/g, '$1'))?.[0];
  if (url) found.url = url;
  return found;
}

/**
 * The paper that an entry describes. `macros` are those of the bibliography's @preamble.
 * An entry that AutoCite had to put into Latin letters is known by its `original-` fields.
 */
export function paperOf(type: string, fields: Fields, macros?: MacroLookup): Paper {
  const plain = (latex: string | undefined): string => (latex ? plainText(latex, macros) : '');
  const title =
    plain(fields['original-title'] ?? fields.title) ||
    plain(fields.chapter?.match(/\p{L}{3}/u) ? fields.chapter : fields.booktitle);
  const subtitle = plain(fields.subtitle);
  const paper: Paper = {
    title:
      subtitle && !title.includes(subtitle)
        ? `${title}${/[.:?!]$/.test(title) ? '' : ':'} ${subtitle}`
        : title,
    authors: parseNames(fields['original-author'] || fields.author || fields.editor || '', macros),
    type,
    ...identifiers(fields),
  };
  if (RETRACTED_TITLE.test(title)) paper.retracted = true;
  const year = /(?<!\d)[12]\d{3}(?!\d)/.exec(`${fields.year} ${fields.date}`);
  if (year) paper.year = Number(year[0]);
  const venue = plain(fields['original-venue'] ?? fields[VENUES.find((name) => fields[name]) ?? '']);
  if (venue && !venue.startsWith('http')) paper.venue = venue;
  for (const name of COPIED) {
    const text = plain(fields[name]);
    if (text) paper[name] = text;
  }
  return paper;
}
