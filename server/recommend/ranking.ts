// The one ranking path: a pool of candidates, a first ranker over cheap signals, then a second that also hears
// the two networks, on a shortlist.
import { type Perceptron, softmax } from '../../model/ranker/perceptron';
import { measure, type Measured, type Scope, SIGNAL_GROUPS } from './measure';
import type { PaperCodes } from './paper-codes';
import type { Question } from './question';
import { NETWORK_INPUTS, shortlistOf } from './shortlist';

export interface Rankers {
  first: Perceptron;
  /** Adds to the first's score. Retraining refits this one. */
  second: Perceptron;
  /** Whether the first suggestion should be offered before a cite command is typed. */
  clause: Perceptron;
  /** Whether a sentence needs a citation. */
  need: Perceptron;
}

export interface Model {
  rankers: Rankers;
  /** Absent until the networks have loaded. */
  codes?: PaperCodes;
}

export interface Ranked {
  slot: number;
  chance: number;
  /** Its row among the measured. */
  row: number;
}

export interface Ranking extends Measured {
  ranked: Ranked[];
}

export const SIGNAL_NAMES = [...Object.keys(SIGNAL_GROUPS), ...Object.keys(NETWORK_INPUTS)];

const byChance = (a: Ranked, b: Ranked): number => b.chance - a.chance;

export function rankFirst(measured: Measured, first: Perceptron): Ranked[] {
  return Array.from(softmax(first.score(measured)), (chance, row) => ({
    slot: measured.slots[row],
    chance,
    row,
  })).sort(byChance);
}

export function rank(question: Question, model: Model, scope: Scope): Ranking {
  return rerank(measure(question, model.rankers.first.weights.inputs, scope), model, scope.without);
}

export function rerank(
  measured: Measured,
  { rankers, codes }: { rankers: Pick<Rankers, 'first' | 'second'>; codes?: PaperCodes },
  without?: ReadonlySet<string>,
): Ranking {
  const ranking = { ...measured, ranked: rankFirst(measured, rankers.first) };
  if (ranking.ranked.length < 2) return ranking;
  const silenced = Object.keys(NETWORK_INPUTS).every((name) => without?.has(name));
  const list = shortlistOf(ranking, silenced ? undefined : codes, without);
  const chances = softmax(rankers.second.score(list).map((score, i) => score + list.offsets[i]));
  const shortlist = ranking.ranked.slice(0, chances.length);
  const mass = shortlist.reduce((sum, { chance }) => sum + chance, 0);
  const reranked = shortlist.map((item, i) => ({ ...item, chance: mass * chances[i] })).sort(byChance);
  return { ...measured, ranked: [...reranked, ...ranking.ranked.slice(chances.length)] };
}
