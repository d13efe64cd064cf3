import type { Catalogue } from './catalogue';
import { labelOf, matchesLabel, prefixTerms, typedWords } from './index/labels';
import { textAt } from './index/packed-texts';
import { findPostings } from './index/postings';
import type { Scope } from './measure';

const entryLabels = new WeakMap<Catalogue, { key: string; label: string }[]>();

export function entryLabel(catalogue: Catalogue, slot: number): { key: string; label: string } {
  if (!entryLabels.has(catalogue)) entryLabels.set(catalogue, []);
  return (entryLabels.get(catalogue)![slot] ??= {
    key: typedWords(catalogue.bib[slot].key).join(''),
    label: labelOf(catalogue.paper(slot)),
  });
}

/** Narrows to the papers in which every typed word begins a name, year or title word, or stands in the key. */
export function narrowTo(catalogue: Catalogue, typed: string): Scope {
  const words = typedWords(typed);
  if (words.length === 0) return { accepts: () => true };
  const { bib, bibSize, library } = catalogue;
  const { prefixes, labels } = library.data;
  const begun = [...prefixTerms(words).keys()];
  const lead = new Float32Array(catalogue.size);
  for (const term of begun)
    for (const at of findPostings(prefixes, term)) lead[bibSize + prefixes.documents[at]]++;
  bib.forEach((_, slot) => {
    const { key, label } = entryLabel(catalogue, slot);
    lead[slot] =
      Number(words.every((word) => key.includes(word) || matchesLabel(label, word))) +
      Number(key.startsWith(words.join('')));
  });
  const accepts = (slot: number): boolean =>
    slot < bibSize
      ? lead[slot] > 0
      : lead[slot] === begun.length &&
        words.every((word) => matchesLabel(textAt(labels, slot - bibSize), word));
  return { accepts, leads: [lead] };
}
