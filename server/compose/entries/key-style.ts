// The author's way of making keys, learnt by taking their own keys apart. A key that is an identifier, such as
// an ADS bibcode or a DBLP key, does not come apart into name, year and title, so it is never imitated.
import { fold } from '../../../model/text/wordpiece';
import { surname, type Paper } from '../../paper';
import type { Manuscript } from '../../project/manuscript';
import { mostCommon } from '../counting';
import { romanised, UNPRINTABLE } from '../render/scripts';

/** Parts and the punctuation between them. A part's spelling shows its case, as in "Name:year". */
type Template = string[];

const DEFAULT: Template = ['name', 'year', 'word'];
const SAMPLE = 300;
const SKIPPED = new Set('a an the on of in for to and or with by from at is are do does as via'.split(' '));
const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', ø: 'o', ł: 'l', æ: 'ae', œ: 'oe', đ: 'd', ı: 'i' };

const ascii = (text: string): string =>
  fold(romanised(text).replaceAll(UNPRINTABLE, '')).replace(
    /[^a-z\d]/g,
    (letter) => PLAIN_LETTERS[letter] ?? '',
  );

/** The values of each part; `word` has one for each time that it is used. */
function partsOf({ authors, year, title }: Paper): Record<string, string[]> {
  const names = authors.map((author) => ascii(surname(author)));
  const many = names.length > 2 || names[1] === 'others';
  return {
    name: names.slice(0, 1),
    coauthors: many ? ['etal'] : names.slice(1),
    year: year ? [String(year)] : [],
    word: title
      .split(/[\s:/–—-]+/)
      .map(ascii)
      .filter((word) => word && !SKIPPED.has(word)),
    yy: year ? [String(year).slice(2)] : [],
    initials: [
      names.length > 1
        ? names.slice(0, 4).reduce((all, name) => all + name.charAt(0), '')
        : names[0]?.slice(0, 3),
    ],
  };
}

function inCaseOf(model: string, text: string): string {
  if (/^[A-Z]{2}/.test(model) && model === model.toUpperCase()) return text.toUpperCase();
  return /^[A-Z]/.test(model) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

function templateOf(key: string, paper: Paper): Template | undefined {
  const parts = Object.entries(partsOf(paper));
  const template: Template = [];
  // A last letter after the year only tells two papers apart.
  for (let rest = key.replace(/(?<=\d)[a-z]$/, ''); rest;) {
    const [part, values] = parts.find(([, [value]]) => value && rest.toLowerCase().startsWith(value)) ?? [];
    const piece = rest.slice(0, values?.shift()?.length ?? 1);
    if (!part && !/[-_:.+]/.test(piece)) return undefined;
    template.push(part ? inCaseOf(piece, part) : piece);
    rest = rest.slice(piece.length);
  }
  // Nicknames such as "numpy" are no pattern that another paper could follow.
  return template.length > 1 && template.some((part) => /^(?:name|initials)$/i.test(part))
    ? template
    : undefined;
}

const templates = new WeakMap<Manuscript['entries'], Template>();

function usualTemplate(entries: Manuscript['entries']): Template {
  if (!templates.has(entries)) {
    const step = Math.ceil(entries.size / SAMPLE);
    const sample = [...entries.values()].filter((_, i) => i % step === 0);
    const found = sample.flatMap(({ key, paper }) => templateOf(key, paper)?.join(' ') ?? []);
    const usual = found.length >= sample.length / 10 ? mostCommon(found) : undefined;
    templates.set(entries, usual?.split(' ') ?? DEFAULT);
  }
  return templates.get(entries)!;
}

function fill(template: Template, paper: Paper): string {
  const parts = partsOf(paper);
  return template
    .map((part) => (part.length === 1 ? part : inCaseOf(part, parts[part.toLowerCase()].shift() ?? '')))
    .join('')
    .replace(/^[-_:.+]+|[-_:.+]+(?=[-_:.+]|$)/g, '');
}

const keysInUse = new WeakMap<object, Set<string>>();

function lowerCased(owner: object, keys: () => string[]): Set<string> {
  if (!keysInUse.has(owner)) keysInUse.set(owner, new Set(keys().map((key) => key.toLowerCase())));
  return keysInUse.get(owner)!;
}

/** A key in the author's style that no entry, broken entry or citation has, nor any of `taken`. */
export function newKey(paper: Paper, manuscript: Manuscript, taken: readonly string[] = []): string {
  const { entries, bibliographies, citations } = manuscript;
  const used = [
    lowerCased(entries, () => [
      ...entries.keys(),
      ...bibliographies.flatMap(({ text }) =>
        [...text.matchAll(/@\w+\s*[{(]\s*([^\s,]+)/g)].map(([, key]) => key),
      ),
    ]),
    lowerCased(citations, () => citations.flatMap(({ keys }) => keys.map(({ key }) => key))),
    new Set(taken.map((key) => key.toLowerCase())),
  ];
  const usual = fill(usualTemplate(entries), paper);
  const stem = /[a-z]/i.test(usual) ? usual : fill(DEFAULT, paper).replace(/^\d*$/, 'ref$&');
  for (let attempt = 0; ; attempt++) {
    // BibTeX takes keys that differ only in case for the same key.
    const key = stem + (attempt ? (attempt < 26 ? (10 + attempt).toString(36) : attempt) : '');
    if (!used.some((keys) => keys.has(key.toLowerCase()))) return key;
  }
}
