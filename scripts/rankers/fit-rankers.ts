// Fits the four rankers to measured exercises.
import { type Example, fitPerceptron, shuffled, untrainedWeights } from '../../model/ranker/fit';
import { columnMaxima, Perceptron } from '../../model/ranker/perceptron';
import { OTHER } from '../../model/text/markers';
import { Catalogue } from '../../server/recommend/catalogue';
import { needList } from '../../server/recommend/citation-need';
import { clauseList } from '../../server/recommend/confidence';
import { CONTEXTS } from '../../server/recommend/graph-nodes';
import type { PaperCodes } from '../../server/recommend/paper-codes';
import { LibraryIndex } from '../../server/recommend/index/library-index';
import { FLAGS, inquiryOf, measure, type Measured, SIGNAL_GROUPS } from '../../server/recommend/measure';
import { type Rankers, rerank } from '../../server/recommend/ranking';
import { SECOND_INPUTS } from '../../server/recommend/shortlist';
import { draw, type Exercise, putAway } from '../../server/retrain/exercise';
import { fitSecond, secondExample } from '../../server/retrain/second-ranker';
import type { Situation } from './replay-exercises';

export interface Solved {
  measured: Measured;
  answers: readonly number[];
  situation: Situation | Exercise['kind'];
  /** The networks' codes for the library that it was asked in; absent if they have seen its answer. */
  codes?: PaperCodes;
}

export interface Material {
  solved: Solved[];
  sentences: { text: string; cites: boolean }[];
}

const nothing = inquiryOf({
  draft: {
    catalogue: new Catalogue([], LibraryIndex.empty()),
    paper: { title: '', authors: [] },
    mentions: [],
  },
});
const GROUP_INPUTS = Object.values(SIGNAL_GROUPS).map((signals) => Object.keys(signals(nothing).values));
const INPUTS = GROUP_INPUTS.flat();
/** A pool's likeliest rows all stay in an example, and a sample stands for the rest. */
const [KEPT_ROWS, SAMPLED_ROWS] = [40, 24];
/** From each library and each half of the replay, which would otherwise outweigh the libraries. */
const SECOND_EXAMPLES = 4000;
/** Counts and matches run on another scale in every library, and there are only two to learn from. */
const LIBRARY_JITTER = 0.35;
const UNASKED: Solved['situation'][] = ['beforeCommand', 'clauseEnd', 'midClause'];

export function solve(exercise: Exercise, situation: Solved['situation'] = exercise.kind): Solved {
  const { question, scope, answers } = exercise;
  const measured = measure(question, INPUTS, scope);
  putAway(exercise);
  // Tens of thousands of these are held at once, so only what the later stages read is kept.
  const { draft, place, wording } = measured.inquiry;
  const mentions = draft.mentions
    .slice(0, place?.mentionsBefore)
    .filter(({ passage }) => passage)
    .slice(-CONTEXTS);
  const inquiry = {
    ...measured.inquiry,
    draft: { ...draft, mentions },
    place: place && { ...place, mentionsBefore: mentions.length },
    wording: { ...nothing.wording, text: wording.text, words: wording.words, lead: wording.lead },
  };
  return { measured: { ...measured, inquiry }, answers, situation };
}

function firstExample({ measured: { rows, slots, flags, inquiry }, answers }: Solved): Example {
  const width = INPUTS.length;
  const chance = Math.min(1, SAMPLED_ROWS / Math.max(1, slots.length - KEPT_ROWS));
  const isSure = (row: number): boolean => row < KEPT_ROWS || answers.includes(slots[row]);
  const kept = [...slots.keys()].filter(
    (row) => isSure(row) || Math.floor(row * chance) !== Math.floor((row + 1) * chance),
  );
  const sample = new Float32Array(kept.length * width);
  kept.forEach((row, i) => sample.set(rows.subarray(row * width, (row + 1) * width), i * width));
  return {
    rows: sample,
    flags,
    maxima: columnMaxima(rows, width),
    jitter: inquiry.catalogue.library.size ? LIBRARY_JITTER : 0,
    offsets: Float32Array.from(kept, (row) => (isSure(row) ? 0 : -Math.log(chance))),
    answers: kept.flatMap((row, i) => (answers.includes(slots[row]) ? [i] : [])),
  };
}

const asked = (all: readonly Solved[]): Solved[] =>
  all.filter(({ situation }) => !UNASKED.includes(situation));
const numbered = (count: number): string[] => Array.from({ length: count }, (_, i) => String(i));

async function fitFirst(all: readonly Solved[]): Promise<Perceptron> {
  const dropouts = GROUP_INPUTS.map((inputs) => ({ inputs, chance: 0.03 }));
  const start = untrainedWeights(INPUTS, Object.keys(FLAGS), [48, 24]);
  return new Perceptron(
    await fitPerceptron(start, asked(all).map(firstExample), {
      epochs: 8,
      learningRate: 3e-3,
      decay: 6e-4,
      dropouts,
    }),
  );
}

function untrainedSecond(): Perceptron {
  const weights = untrainedWeights(SECOND_INPUTS, Object.keys(FLAGS), [24, 12]);
  return new Perceptron({ ...weights, output: weights.output.map(() => 0) });
}

function fitSecondAfresh(materials: readonly Material[], first: Perceptron): Promise<Perceptron> {
  const sample = materials.flatMap(({ solved }) =>
    asked(solved).filter(({ codes }, i, { length }) => codes && draw(i) < SECOND_EXAMPLES / length),
  );
  const examples = sample.flatMap(
    ({ measured, answers, codes }) => secondExample(measured, answers, first, codes!) ?? [],
  );
  return fitSecond(untrainedSecond(), examples, { epochs: 8, learningRate: 4e-3, decay: 1e-3 });
}

function fitYesOrNo(examples: Example[], flags: string[]): Promise<Perceptron> {
  const start = untrainedWeights(numbered(examples[0].rows.length / 2), flags, [16, 8]);
  return fitPerceptron(start, examples, { epochs: 6, learningRate: 2e-3, decay: 5e-4 }).then(
    (weights) => new Perceptron(weights),
  );
}

/** Yes where the author did cite, and the first suggestion is right. */
function fitClause(all: readonly Solved[], rankers: Pick<Rankers, 'first' | 'second'>): Promise<Perceptron> {
  const examples = all
    .filter(({ situation, measured }) => UNASKED.includes(situation) && measured.slots.length)
    .map(({ measured, answers }) => {
      // Without the networks, which would take most of the time here and hardly move these inputs.
      const ranking = rerank(measured, { rankers });
      return { ...clauseList(ranking), answers: [answers.includes(ranking.ranked[0].slot) ? 0 : 1] };
    });
  return fitYesOrNo(examples, Object.keys(FLAGS));
}

function fitNeed(sentences: Material['sentences']): Promise<Perceptron> {
  // Long sentences cite far more often. Two that do not cite are kept for each of the same length that does,
  // or the ranker would learn length alone and pass over every short claim.
  const lengthOf = (text: string): number => Math.min(12, text.replaceAll(OTHER, '').length >> 5);
  const room = new Array<number>(13).fill(0);
  for (const { text, cites } of sentences) if (cites) room[lengthOf(text)] += 2;
  const sample = shuffled(sentences).filter(({ text, cites }) => cites || room[lengthOf(text)]-- > 0);
  return fitYesOrNo(
    sample.map(({ text, cites }) => ({ ...needList(text), answers: [cites ? 0 : 1] })),
    ['none'],
  );
}

export async function fitRankers(materials: readonly Material[]): Promise<Rankers> {
  const solved = materials.flatMap((material) => material.solved);
  const first = await fitFirst(solved);
  const second = await fitSecondAfresh(materials, first);
  const need = await fitNeed(materials.flatMap(({ sentences }) => sentences));
  return { first, second, need, clause: await fitClause(solved, { first, second }) };
}
