import { normalTitle } from '../../library/identity';
import { surname, type Paper } from '../../paper';
import { linksOf } from '../pdf/links';
import { findMarkers } from '../pdf/markers';
import type { Reference } from '../pdf/reference-list';

/** A stand-in for the citing paper's list of references, made from its markers, with how many sentences use each. */
function referencesIn(sentences: readonly string[]): { reference: Reference; uses: number }[] {
  const found = new Map<string, { reference: Reference; uses: number }>();
  for (const sentence of sentences) {
    const printed = findMarkers(sentence).flatMap(({ numbers, labels, names = [] }): Reference[] => [
      ...(numbers ?? labels ?? []).map((label) => ({
        label: `${label}`,
        paper: { title: '', authors: [] },
        lines: [],
      })),
      ...names.map((name) => ({ year: name.year, paper: { title: '', authors: [name.surname] }, lines: [] })),
    ]);
    for (const [key, reference] of new Map(
      printed.map((reference) => [JSON.stringify(reference), reference]),
    ))
      found.set(key, { reference, uses: (found.get(key)?.uses ?? 0) + 1 });
  }
  return [...found.values()];
}

const lastWord = (author = ''): string => normalTitle(surname(author).split(' ').at(-1)!);

/**
 * Sentences as printed, with CITE at the marker of `cited` and OTHER at the rest. Nothing says which marker
 * that is: it is the one with the paper's author, or else with the number that most of the sentences share.
 * A sentence where this leaves a doubt is dropped.
 */
export function markSentences(sentences: readonly string[], cited: Paper): string[] {
  const listed = referencesIn(sentences);
  const author = lastWord(cited.authors[0]);
  const named = listed.filter(({ reference }) => author && lastWord(reference.paper.authors[0]) === author);
  const candidates = named.length ? named : listed.filter(({ reference }) => reference.label);
  const mostUses = Math.max(...candidates.map(({ uses }) => uses));
  const targets = candidates.filter(({ uses }) => uses === mostUses).map(({ reference }) => reference);
  const references = listed.map(({ reference }) => reference);
  const marked = sentences.flatMap((sentence) => {
    const links = linksOf([sentence], references).filter(({ reference }) => targets.includes(reference));
    return new Set(links.map(({ text }) => text)).size === 1 ? links[0].text : [];
  });
  return [...new Set(marked)];
}
