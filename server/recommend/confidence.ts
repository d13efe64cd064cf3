// When to speak unasked. The thresholds are set on the replay benchmark; docs/ranking.md has the figures.
import { hash } from '../../model/text/hash';
import { againstNothing, type List, type Perceptron, softmax } from '../../model/ranker/perceptron';
import { meaningOf } from './index/meaning';
import { looksLikeName } from './index/names';
import { type Word } from './index/words';
import type { Ranking } from './ranking';
import { wordsBeforeCite } from './wording';

export const SURE_IN_COMMAND = 0.5;
export const SURE_AFTER_CLAUSE = 0.5;
const MEANING_INPUTS = 32;
const WORD_BUCKETS = 128;

/** Function words show whether a clause is finished, and its meaning drops them. */
function bagOf(words: readonly Word[]): number[] {
  const bag = new Array<number>(WORD_BUCKETS).fill(0);
  for (const { folded, kind } of words)
    if (kind !== 'content' || folded.length < 10) bag[hash(folded) & (WORD_BUCKETS - 1)] = 0.5;
  return bag;
}

export function gist(words: readonly Word[]): number[] {
  return Array.from(meaningOf(words).subarray(0, MEANING_INPUTS), (value) => 4 * value);
}

/** The best suggestion's signals and the words just typed. */
export function clauseList({ inquiry, rows, slots, flags, ranked: [best, runnerUp] }: Ranking): List {
  const width = rows.length / slots.length;
  const typed = wordsBeforeCite(inquiry.wording);
  const last = typed.slice(-1);
  const sinceCitation = typed.length - typed.findLastIndex(({ kind }) => kind === 'other');
  const row = [
    ...rows.subarray(best.row * width, (best.row + 1) * width),
    ...[best.chance, runnerUp?.chance ?? 0, Math.log(best.chance) / 2].map((value) => 2 * value),
    ...[
      last.some(looksLikeName),
      last.some(({ text }) => /^\p{Lu}/u.test(text)),
      last.some(({ kind }) => kind !== 'content'),
      last.some(({ text }) => text.endsWith('s')),
    ].map(Number),
    Number(sinceCitation <= typed.length) / Math.sqrt(sinceCitation),
    inquiry.wording.lead.words.filter(({ kind }) => kind === 'other').length / 3,
    ...gist(last),
    ...bagOf(typed.slice(-2)),
  ];
  return againstNothing(row, flags);
}

export function chanceOf(list: List, perceptron: Perceptron): number {
  return softmax(perceptron.score(list))[0];
}
