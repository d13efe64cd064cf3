import { CITE, OTHER } from '../../../model/text/markers';
import { splitSentences } from '../../latex/sentences';
import { surname } from '../../paper';
import type { Span } from '../../problem';
import { withoutRaised } from './lines';
import { findMarkers, type Marker, type NamedWork } from './markers';
import type { Reference } from './reference-list';

export interface Link {
  reference: Reference;
  /** The sentence, with CITE for this reference and OTHER for the rest. */
  text: string;
}

/** Longer than this is a table, or text whose sentences were not told apart. */
const LONGEST_SENTENCE = 2000;
const folded = (text: string): string =>
  text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');

/** A citation may print more or less of a name than the list does: "van den Oord" and "Oord", "Planck" and its "Collaboration". */
function isCalled(author: string | undefined, printed: string): boolean {
  if (!author) return false;
  const [name, other] = [surname(author), printed].map((text) => text.split(' ').map(folded));
  const group = /Collaboration|Team|Consortium/.test(printed);
  return group
    ? folded(author).includes(other[0])
    : name.at(-1) === other.at(-1) || (!author.includes(',') && name[0] === other[0]);
}

/** The one reference that a name and year mean; none where several would do. */
function byName(
  { surname: first, initial, year, second }: NamedWork,
  references: readonly Reference[],
): Reference[] {
  let found = references.filter(
    (reference) =>
      reference.year?.slice(0, 4) === year.slice(0, 4) && isCalled(reference.paper.authors[0], first),
  );
  const narrow = (keep: (reference: Reference) => boolean): void => {
    if (found.length > 1 && found.some(keep)) found = found.filter(keep);
  };
  narrow(({ paper: { authors } }) => {
    if (second === 'others') return authors.length > 2 || authors[1] === 'others';
    return second ? isCalled(authors[1], second) : authors.length === 1;
  });
  narrow((reference) => reference.year === year);
  narrow(({ paper }) => paper.authors[0].includes(`, ${initial}`));
  narrow(({ paper }) => second === 'others' || paper.authors.length <= 2);
  return found.length === 1 ? found : [];
}

function resolve({ numbers, labels, names }: Marker, references: readonly Reference[]): Reference[] {
  if (names) return names.flatMap((name) => byName(name, references));
  const found = (numbers ?? labels ?? []).map((label) =>
    references.find((reference) => folded(reference.label ?? '') === folded(String(label))),
  );
  return found.every((reference) => reference !== undefined) ? found : [];
}

type Resolved = Span & { references: Reference[] };
/** Several citations in one pair of brackets, which count as one. */
const GROUP = /[([](?:\[(?:CITE|OTHER)\][;,]? ?)+[)\]]|\[(?:CITE|OTHER)\](?:[;,] ?\[(?:CITE|OTHER)\])+/g;

function sentenceLinks(paragraph: string, markers: Resolved[]): Link[] {
  const plain = (start: number, end?: number): string =>
    withoutRaised(paragraph.slice(start, end)).replaceAll(OTHER, '').replaceAll(CITE, '');
  const masked = markers
    .map(({ start }, at) => plain(markers[at - 1]?.end ?? 0, start))
    .concat(plain(markers.at(-1)!.end))
    .join(OTHER);
  let next = 0;
  return splitSentences(masked).flatMap(({ start, end }) => {
    const parts = masked.slice(start, end).replace(/\s+/g, ' ').split(OTHER);
    const own = markers.slice(next, (next += parts.length - 1));
    if (end - start > LONGEST_SENTENCE) return [];
    return [...new Set(own.flatMap(({ references }) => references))].map((reference) => {
      const target = own.findIndex(({ references }) => references.includes(reference));
      const text = parts.reduce((sum, part, at) => sum + (at - 1 === target ? CITE : OTHER) + part);
      return { reference, text: text.replace(GROUP, (group) => (group.includes(CITE) ? CITE : OTHER)) };
    });
  });
}

/** Links the sentences of some paragraphs to their list of references. */
export function linksOf(paragraphs: string[], references: readonly Reference[]): Link[] {
  const found = paragraphs.map((text) =>
    findMarkers(text).map((marker) => ({ ...marker, references: resolve(marker, references) })),
  );
  // A paper cites in one style; whatever else looks like a citation is an equation, a footnote or a date.
  const reached = new Map<Marker['style'], Set<Reference>>();
  for (const marker of found.flat())
    for (const reference of marker.references)
      reached.set(marker.style, (reached.get(marker.style) ?? new Set()).add(reference));
  const [style] = [...reached].sort((a, b) => b[1].size - a[1].size)[0] ?? [];
  return paragraphs.flatMap((paragraph, at) => {
    const markers = found[at].filter(
      (marker) => marker.style === style && (marker.references.length > 0 || marker.names?.[0].second),
    );
    return markers.length > 0 ? sentenceLinks(paragraph, markers) : [];
  });
}
