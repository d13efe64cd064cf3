// Where keys are written, and the edits that change them.
import type { Span, TextEdit } from '../problem';
import type { Citation, CitedKey, Manuscript } from '../project/manuscript';
import { type Location, type Point, touches } from './session';

export interface KeyUse extends Location {
  key: string;
}

type Cited = CitedKey & KeyUse & { citation: Citation };

/** Several checks ask after each edit, and a book has thousands of citations. */
const flattened = new WeakMap<Manuscript['citations'], Cited[]>();

/** Every key of every cite command, in reading order. */
export function citedKeys({ citations }: Pick<Manuscript, 'citations'>): readonly Cited[] {
  if (!flattened.has(citations)) {
    const all: Cited[] = [];
    for (const citation of citations)
      for (const { key, start, end, indirect } of citation.keys)
        all.push({ key, start, end, indirect, file: citation.file, citation });
    flattened.set(citations, all);
  }
  return flattened.get(citations)!;
}

/** The places where a key is spelled out: in cite commands, and in the macros that cite. */
export function writtenKeys(manuscript: Manuscript): KeyUse[] {
  const direct = citedKeys(manuscript).filter(({ indirect }) => !indirect);
  return distinct([...direct, ...manuscript.keysInMacros]);
}

/** A file may be read twice, or by two manuscripts. */
export function distinct<T extends Location>(locations: readonly T[]): T[] {
  return [...new Map(locations.map((location) => [`${location.start} ${location.file}`, location])).values()];
}

/** The key at a point, where it is cited or where its entry defines it. */
export function keyAt(manuscript: Manuscript, point: Point): KeyUse | undefined {
  const entry = manuscript.bibliographies
    .flatMap(({ file, entries }) => (file === point.file ? entries : []))
    .find(({ file, keySpan }) => touches({ file, ...keySpan }, point));
  if (entry) return { file: entry.file, key: entry.key, ...entry.keySpan };
  const citations = manuscript.citations.filter((citation) => touches(citation, point));
  return [...citedKeys({ citations }), ...manuscript.keysInMacros].find((use) => touches(use, point));
}

/** The edits that take a key out of its list, given the key before it. Undefined where a note would lose its key. */
function removal(
  text: string,
  citation: Citation,
  before: CitedKey,
  { start, end }: CitedKey,
): Span[] | undefined {
  const gap = text.slice(before.end, start);
  const hasNotes = /[[(]/.test(text.slice(citation.start, citation.end));
  if (/^\s*,[\s,]*$/.test(gap) || (/^\s*\}\s*\{\s*$/.test(gap) && !hasNotes))
    return [{ start: before.end, end }];
  // A comment between the two keys is the author's, and stays.
  const code = gap.replace(/%.*/g, (comment) => '%'.repeat(comment.length));
  if (!/^[\s%]*,[\s%]*$/.test(code)) return undefined;
  const { index, 0: comma } = /,[ \t]*/.exec(code)!;
  return [
    { start: before.end + index, end: before.end + index + comma.length },
    { start, end },
  ];
}

/** What to delete from a command so that it has only the first of these keys. */
function repeats(text: string, citation: Citation, same: string[]): Location[] {
  const first = citation.keys.findIndex(({ key }) => same.includes(key));
  return citation.keys.flatMap((cited, at) => {
    const before = citation.keys[at - 1];
    if (at <= first || !same.includes(cited.key) || cited.indirect || before.indirect) return [];
    return (removal(text, citation, before, cited) ?? []).map((span) => ({ file: citation.file, ...span }));
  });
}

/** Cites `to` wherever `from` is cited. A command that has both keeps one. */
export function replaceKey(manuscript: Manuscript, from: string, to: string): TextEdit[] {
  const removed = distinct(
    manuscript.citations
      .filter(({ keys }) => keys.some(({ key }) => key === from))
      .flatMap((citation) => repeats(manuscript.files.get(citation.file)!, citation, [from, to])),
  );
  const replaced = writtenKeys(manuscript).filter(
    ({ key, file, end }) => key === from && !removed.some((span) => span.file === file && span.end === end),
  );
  return [
    ...removed.map((span) => ({ ...span, text: '' })),
    ...replaced.map(({ file, start, end }) => ({ file, start, end, text: to })),
  ];
}

/** Whether BibTeX, biber and LaTeX all take the text as one key. */
export function isValidKey(text: string): boolean {
  return /^[^\s,{}()"#%\\~=]+$/.test(text);
}
