import type { Catalogue } from './catalogue';
import { narrowTo } from './filter';
import { meaningOf } from './index/meaning';
import { readWords, termsOf } from './index/words';
import { bestSlots } from './pool';
import type { Ranked } from './ranking';

export interface Found {
  slot: number;
  score: number;
  /** Every typed word stands in its key, authors, year or title. */
  literal: boolean;
}

/** A literal match outranks any match by meaning alone; the author's own entries, and those that fit the cursor, win ties. */
const WORTH = { literal: 2, word: 0.3, inBib: 0.1, place: 0.1, citers: 0.02 };
const LEAST_SCORE = 0.2;

export function searchCatalogue(
  catalogue: Catalogue,
  text: string,
  limit: number,
  atCursor: readonly Ranked[],
): Found[] {
  const words = readWords(text);
  const scores = catalogue.likenesses(meaningOf(words));
  for (const field of ['title', 'abstract', 'surnames', 'nicknames'] as const) {
    catalogue.matches(field, termsOf(words)).forEach((match, slot) => (scores[slot] += WORTH.word * match));
  }
  atCursor.forEach(({ slot }, position) => (scores[slot] += WORTH.place / Math.sqrt(position + 1)));
  const { starts } = catalogue.library.data.citers;
  for (let slot = 0; slot < catalogue.size; slot++) {
    const number = slot - catalogue.bibSize;
    scores[slot] += number < 0 ? WORTH.inBib : WORTH.citers * Math.log1p(starts[number + 1] - starts[number]);
  }
  const { accepts } = narrowTo(catalogue, text);
  const lifted = scores.map((score) => score + WORTH.literal);
  const literal = bestSlots(lifted, limit, (slot) => catalogue.isCitable(slot) && accepts(slot));
  const others = bestSlots(
    scores,
    limit,
    (slot) => scores[slot] > LEAST_SCORE && catalogue.isCitable(slot) && !literal.includes(slot),
  );
  return [
    ...literal.map((slot) => ({ slot, score: lifted[slot], literal: true })),
    ...others.map((slot) => ({ slot, score: scores[slot], literal: false })),
  ].slice(0, limit);
}
