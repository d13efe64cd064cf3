// The one ranking path: a pool of candidates, a first ranker over cheap signals, then a second that also hears
// the two networks, on a shortlist.
import { type List, type Perceptron, softmax } from '../../model/ranker/perceptron';
import { citingNode } from './graph-nodes';
import { measure, type Measured, type Scope, SIGNAL_GROUPS } from './measure';
import type { PaperCodes } from './paper-codes';
import type { Question } from './question';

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

export const SHORTLIST = 32;
export const NETWORK_INPUTS = { autocite: ['autocite', 'hasAutocite'], ncn: ['ncn', 'hasNcn'] };
export const SECOND_INPUTS = ['firstChance', ...NETWORK_INPUTS.autocite, ...NETWORK_INPUTS.ncn];
export const SIGNAL_NAMES = [...Object.keys(SIGNAL_GROUPS), ...Object.keys(NETWORK_INPUTS)];

const byChance = (a: Ranked, b: Ranked): number => b.chance - a.chance;

export function rankFirst(measured: Measured, first: Perceptron): Ranked[] {
  return Array.from(softmax(first.score(measured)), (chance, row) => ({
    slot: measured.slots[row],
    chance,
    row,
  })).sort(byChance);
}

/** In standard deviations from the shortlist's mean, so that any version of a network speaks on one scale. */
function standardise(scores: Float32Array): Float32Array {
  const mean = scores.reduce((a, b) => a + b, 0) / scores.length;
  const deviation = Math.sqrt(scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / scores.length);
  return scores.map((score) => (score - mean) / (deviation + 1e-3));
}

/** The second ranker's list: the first's inputs, then SECOND_INPUTS. Its scores are added to `offsets`. */
export function shortlistOf(
  { inquiry, rows, flags, slots, ranked }: Ranking,
  codes?: PaperCodes,
  without?: ReadonlySet<string>,
): List & { offsets: Float32Array } {
  const shortlist = ranked.slice(0, SHORTLIST);
  const { place, wording, catalogue } = inquiry;
  const scores = codes?.networks.score(
    { manuscript: citingNode(inquiry), sentence: place && wording.text, before: place?.passage.previous },
    codes.of(
      catalogue,
      shortlist.map(({ slot }) => slot),
    ),
  );
  const heard = (['autocite', 'ncn'] as const).map((name) =>
    scores?.[name] && !without?.has(name) ? standardise(scores[name]) : undefined,
  );
  const width = rows.length / slots.length;
  const offsets = Float32Array.from(shortlist, ({ chance }) => Math.log(chance + 1e-12));
  const extended = new Float32Array(shortlist.length * (width + SECOND_INPUTS.length));
  shortlist.forEach(({ row }, i) => {
    const start = i * (width + SECOND_INPUTS.length);
    extended.set(rows.subarray(row * width, (row + 1) * width), start);
    extended.set(
      [offsets[i] / 4, ...heard.flatMap((network) => (network ? [network[i], 1] : [0, 0]))],
      start + width,
    );
  });
  return { rows: extended, flags, offsets };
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
