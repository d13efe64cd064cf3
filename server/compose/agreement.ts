// How closely a draft is likely to agree with what the author would have written.
import { CITE, MATH, OTHER } from '../../model/text/markers';
import { readWords } from '../recommend/index/words';
import { tally } from './counting';
import type { DraftRequest } from './draft';
import type { Dossier } from './wording/dossier';

/** The chance that a citing sentence has a word once, twice and three times. */
const COMMON: Record<string, number[]> = {
  the: [0.71, 0.4, 0.2],
  of: [0.56, 0.22, 0.07],
  in: [0.46, 0.14, 0.03],
  and: [0.45, 0.13, 0.03],
  to: [0.44, 0.11],
  a: [0.4, 0.11],
  for: [0.25, 0.04],
  is: [0.25],
  that: [0.22],
  with: [0.21],
  as: [0.2],
  by: [0.2],
  on: [0.15],
  from: [0.13],
  are: [0.13],
  which: [0.11],
  an: [0.1],
};
/** How many citing sentences those chances are worth. */
const PRIOR_WEIGHT = 12;
/** For any other word, the log odds that each place adds; set from counts in held-out sentences of the library. */
const ODDS = { title: 1, abstract: 0.3, before: 1, manuscript: 0.75, logShareOfCiters: 1.35 };
const USUAL_LENGTH = 24;

function wordsOf(text: string): string[] {
  return readWords(text).flatMap(({ text, folded }) =>
    /[\p{L}\d]/u.test(text) && ![CITE, OTHER, MATH].includes(text) ? folded : [],
  );
}

/** Returns a function from a draft to the expected F1 of its words against the author's. */
export function agreementWith(
  { title, abstract, citing }: Dossier,
  { manuscript, before = '' }: DraftRequest,
): (text: string) => number {
  const places = [
    [ODDS.title, title.text],
    [ODDS.abstract, abstract.map(({ text }) => text).join(' ')],
    [ODDS.before, before],
    [ODDS.manuscript, `${manuscript.title} ${manuscript.abstract ?? ''}`],
  ].map(([odds, text]) => ({ odds: odds as number, words: new Set(wordsOf(text as string)) }));
  const others = citing.map(({ text }) => tally(wordsOf(text)));
  const chances = new Map<string, number>();
  const chanceOf = (word: string, occurrence: number): number => {
    const key = `${occurrence} ${word}`;
    if (!chances.has(key)) {
      const seen = others.filter((counts) => (counts.get(word) ?? 0) > occurrence).length;
      const placed = occurrence
        ? 0
        : places.reduce((sum, { odds, words }) => sum + (words.has(word) ? odds : 0), 0);
      const odds = placed + ODDS.logShareOfCiters * Math.log((seen + 1) / (others.length + 15));
      const common =
        Object.hasOwn(COMMON, word) &&
        (seen + PRIOR_WEIGHT * (COMMON[word][occurrence] ?? 0)) / (others.length + PRIOR_WEIGHT);
      chances.set(key, common || 1 / (1 + Math.exp(-odds)));
    }
    return chances.get(key)!;
  };
  return (text) => {
    const words = wordsOf(text);
    let shared = 0;
    for (const [word, count] of tally(words)) for (let i = 0; i < count; i++) shared += chanceOf(word, i);
    return (2 * shared) / (words.length + USUAL_LENGTH);
  };
}
