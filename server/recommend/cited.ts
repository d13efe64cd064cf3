import { identityKeys, samePaper } from '../library/identity';
import type { Catalogue } from './catalogue';

/** For each catalogue, the slots that have been cited at some time, filed under their identity keys. */
const filed = new WeakMap<Catalogue, { seen: Set<number>; byKey: Map<string, number[]> }>();

/** Tells whether a paper is among the cited: under its own key or another, as a preprint or as published. */
export function citedTest(catalogue: Catalogue, citedSlots: readonly number[]): (slot: number) => boolean {
  if (!filed.has(catalogue)) filed.set(catalogue, { seen: new Set(), byKey: new Map() });
  const { seen, byKey } = filed.get(catalogue)!;
  for (const slot of citedSlots.filter((other) => !seen.has(other))) {
    seen.add(slot);
    for (const key of identityKeys(catalogue.paper(slot))) byKey.set(key, [...(byKey.get(key) ?? []), slot]);
  }
  const cited = new Set(citedSlots);
  return (slot) => {
    const paper = catalogue.paper(slot);
    const isTwin = (other: number): boolean => cited.has(other) && samePaper(paper, catalogue.paper(other));
    return cited.has(slot) || identityKeys(paper).some((key) => byKey.get(key)?.some(isTwin));
  };
}
