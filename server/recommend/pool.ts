import type { Catalogue } from './catalogue';
import type { Sheet } from './sheets';

/** A .bib up to this size is ranked whole. */
const WHOLE_BIB = 350;
const FROM_EACH_LEAD = { bib: 40, library: 24 };

/** The positions of the highest positive scores among those accepted, best first. */
export function bestSlots(
  scores: Float32Array,
  count: number,
  accepts: (position: number) => boolean,
): number[] {
  const best: number[] = [];
  let least = 0;
  for (let position = 0; position < scores.length; position++) {
    while (position < scores.length && !(scores[position] > least)) position++;
    if (position === scores.length || !accepts(position)) continue;
    const score = scores[position];
    let at = Math.min(best.length, count - 1);
    for (; at > 0 && scores[best[at - 1]] < score; at--) best[at] = best[at - 1];
    best[at] = position;
    if (best.length === count) least = scores[best[count - 1]];
  }
  return best;
}

/** The papers worth a closer look: the best of each lead, those that several leads favour first. */
export function gatherPool(
  catalogue: Catalogue,
  leads: readonly Sheet[],
  accepts: (slot: number) => boolean,
  breadth: number,
): number[] {
  const { bibSize } = catalogue;
  const votes = new Map<number, number>();
  for (const lead of new Set(leads)) {
    const share = breadth * leads.filter((other) => other === lead).length;
    const fromBib = bestSlots(lead.subarray(0, bibSize), share * FROM_EACH_LEAD.bib, accepts);
    const fromLibrary = bestSlots(lead.subarray(bibSize), share * FROM_EACH_LEAD.library, (number) =>
      accepts(bibSize + number),
    );
    for (const best of [fromBib, fromLibrary.map((number) => bibSize + number)]) {
      best.forEach((slot, rank) => votes.set(slot, (votes.get(slot) ?? 0) + 1 / (3 + rank)));
    }
  }
  // Entries that no lead found still belong in a short list, such as one narrowed by typing.
  const room = bibSize <= WHOLE_BIB ? Infinity : WHOLE_BIB / 3;
  for (let slot = 0; slot < bibSize && votes.size < room; slot++)
    if (!votes.has(slot) && accepts(slot)) votes.set(slot, 0);
  return [...votes].sort((a, b) => b[1] - a[1]).map(([slot]) => slot);
}
