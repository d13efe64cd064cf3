// Where keys are written, and the edits that change them.
import type { TextEdit } from '../problem';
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

/** Cites `to` wherever `from` is cited. A command that has both keeps one. */
export function replaceKey(manuscript: Manuscript, from: string, to: string): TextEdit[] {
  const doubles = citedKeys(manuscript).flatMap(({ key, file, start, end, indirect, citation }) => {
    if (key !== from || indirect || !citation.keys.some((other) => other.key === to)) return [];
    const text = manuscript.files.get(file)!;
    const commaBefore = /,[ \t]*$/.exec(text.slice(citation.start, start))?.[0];
    const commaAfter = /^[ \t]*,[ \t]*/.exec(text.slice(end, citation.end))?.[0];
    if (commaBefore) return [{ file, start: start - commaBefore.length, end, text: '' }];
    return commaAfter ? [{ file, start, end: end + commaAfter.length, text: '' }] : [];
  });
  const replaced = writtenKeys(manuscript)
    .filter(
      ({ key, file, start }) =>
        key === from && !doubles.some((double) => touches(double, { file, offset: start })),
    )
    .map(({ file, start, end }) => ({ file, start, end, text: to }));
  return [...distinct(doubles), ...replaced];
}

/** Whether BibTeX, biber and LaTeX all take the text as one key. */
export function isValidKey(text: string): boolean {
  return /^[^\s,{}()"#%\\~=]+$/.test(text);
}
