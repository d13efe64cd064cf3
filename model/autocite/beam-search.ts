// Beam search over the decoder, for one pair of papers and several openings at once.
import * as tf from '@tensorflow/tfjs-core';
import { packBags } from '../runtime/bags';
import { lastStates } from '../runtime/ops/recurrent';
import { lookup } from '../runtime/ops/rows';
import { QUIET } from '../training/noise';
import type { DecodedSentence } from '../types';
import type { Decoder, Prompts } from './decoder';
import { END, joinWords, keyOf, START, wordsOf } from './lexicon';
import { type Choice, WordRules } from './word-rules';

interface Beam {
  opening: number;
  words: string[];
  /** Of the words chosen here, without the opening. */
  logProbability: number;
  /** The same, less the rules' penalties. */
  merit: number;
  chosen: number;
}

const MOST_WORDS = 30;
const KEPT_PER_OPENING = 2;

/** For each row of `states`, the chance of each word: the lexicon's, then the source's that it lacks. */
function nextWords(
  decoder: Decoder,
  prompts: Prompts,
  states: tf.Tensor2D,
  rules: WordRules,
): Float32Array[] {
  const { output, copy } = decoder.read(states, prompts, new Int32Array(states.shape[0]), QUIET);
  const { words, bias } = decoder.output;
  let chances = tf.softmax(
    tf.fused.matMul({ a: output, b: words, transposeB: true, bias: tf.reshape(bias, [-1]) }),
  );
  if (copy) chances = tf.mul(chances, tf.sub(1, copy.share));
  const [generated, shares, attention] = [chances, copy?.share, copy?.attention].map((x) =>
    x?.dataSync<'float32'>(),
  );
  const size = words.shape[0];
  return Array.from({ length: states.shape[0] }, (_, row) => {
    const all = new Float32Array(rules.spellings.length);
    all.set(generated!.subarray(row * size, (row + 1) * size));
    if (copy)
      rules.sourceIds.forEach((id, at) => (all[id] += shares![row] * attention![copy.offsets[row] + at]));
    return all;
  });
}

const byMeanMerit = (a: Beam, b: Beam): number => b.merit / b.chosen - a.merit / a.chosen;

/** `prompts` holds one pair. */
export function beamSearch(
  decoder: Decoder,
  prompts: Prompts,
  openings: readonly string[],
  width: number,
): DecodedSentence[] {
  const rules = new WordRules(decoder.lexicon, prompts.sources[0]);
  const finished: Beam[][] = openings.map(() => []);
  let beams = openings.map((text, opening): Beam => ({
    opening,
    words: wordsOf(text),
    logProbability: 0,
    merit: 0,
    chosen: 0,
  }));
  let inputs = beams.map(({ words }) => [START, ...words]);
  let parents = new Int32Array(beams.length);
  let states = tf.clone(prompts.initial);

  for (let step = 0; step < MOST_WORDS && beams.length > 0; step++) {
    const previous = states;
    let chances: Float32Array[] = [];
    states = tf.tidy(() => {
      const all = decoder.advance(inputs, lookup(previous, parents), QUIET);
      const last = step ? all : lastStates(all, packBags(inputs.map(({ length }) => new Int32Array(length))));
      chances = nextWords(decoder, prompts, last, rules);
      return last;
    });
    previous.dispose();

    const extended = beams.flatMap((beam, parent) =>
      rules
        .best(beam.words.map(keyOf), chances[parent], width, MOST_WORDS - step)
        .map(({ word, logProbability, penalty }: Choice) => ({
          parent,
          opening: beam.opening,
          words: [...beam.words, word],
          logProbability: beam.logProbability + logProbability,
          merit: beam.merit + logProbability - penalty,
          chosen: beam.chosen + 1,
        })),
    );
    const alive = finished.flatMap((done, opening) => {
      const best = extended
        .filter((beam) => beam.opening === opening)
        .sort(byMeanMerit)
        .slice(0, width - done.length);
      done.push(...best.filter(({ words }) => words.at(-1) === END));
      return best.filter(({ words }) => words.at(-1) !== END);
    });
    [beams, inputs, parents] = [
      alive,
      alive.map(({ words }) => words.slice(-1)),
      Int32Array.from(alive, ({ parent }) => parent),
    ];
  }
  states.dispose();
  return finished
    .flatMap((done) => done.sort(byMeanMerit).slice(0, KEPT_PER_OPENING))
    .map(({ words, logProbability, chosen }) => ({
      text: joinWords(words.slice(0, -1)),
      score: logProbability / chosen,
    }));
}
