// Beam search over the decoder, for one pair of papers and several openings at once.
import * as tf from '@tensorflow/tfjs-core';
import { packBags } from '../runtime/bags';
import { dense } from '../runtime/ops/layers';
import { lastStates } from '../runtime/ops/recurrent';
import { lookup } from '../runtime/ops/rows';
import { QUIET } from '../training/noise';
import type { DecodedSentence } from '../types';
import type { Decoder, Prompts } from './decoder';
import { END, joinWords, keyOf, START, wordsOf } from './lexicon';
import { trailsOf } from './source';
import { WordRules } from './word-rules';

interface Beam {
  opening: number;
  /** The row of the last step's states that it continues. */
  parent: number;
  words: string[];
  /** Over the `chosen` words that follow the opening. */
  logProbability: number;
  merit: number;
  chosen: number;
}

const MOST_WORDS = 30;
const KEPT_PER_OPENING = 2;

const byMeanMerit = (a: Beam, b: Beam): number => b.merit / b.chosen - a.merit / a.chosen;
const isFinished = ({ words }: Beam): boolean => words.at(-1) === END;

/** Gives, for each beam, the chance of each of the rules' columns. */
function predictor(
  decoder: Decoder,
  prompts: Prompts,
  rules: WordRules,
): (states: tf.Tensor2D, said: string[][]) => Float32Array[] {
  const size = rules.lexiconIds.length;
  const words = tf.transpose(lookup(decoder.output.words, rules.lexiconIds));
  const bias = tf.reshape<tf.Rank.R1>(lookup(decoder.output.bias, rules.lexiconIds), [size]);
  return (states, said) => {
    const trails = prompts.sources.flatMap((source) =>
      said.map((keys) => trailsOf(source, keys).subarray(-source.words.length)),
    );
    const { output, copy } = decoder.read(states, prompts, new Int32Array(said.length), trails, QUIET);
    const generated = tf.softmax(dense(output, words, bias));
    const chances = (copy ? tf.mul(generated, tf.sub(1, copy.share)) : generated).dataSync<'float32'>();
    const [shares, attention] = [copy?.share.dataSync(), copy?.attention.dataSync()];
    return said.map((_, row) => {
      const all = new Float32Array(rules.spellings.length);
      all.set(chances.subarray(row * size, (row + 1) * size));
      rules.sourceColumns.forEach(
        (column, at) => (all[column] += shares![row] * attention![copy!.offsets[row] + at]),
      );
      return all;
    });
  };
}

/** `prompts` holds one pair. Call it inside `tf.tidy`. */
export function beamSearch(
  decoder: Decoder,
  prompts: Prompts,
  openings: readonly string[],
  width: number,
): DecodedSentence[] {
  const rules = new WordRules(decoder.lexicon, prompts.sources[0]);
  const predict = predictor(decoder, prompts, rules);
  const finished: Beam[][] = openings.map(() => []);
  let beams = openings.map((text, opening): Beam => ({
    opening,
    parent: 0,
    words: wordsOf(text),
    logProbability: 0,
    merit: 0,
    chosen: 0,
  }));
  let states = prompts.initial;

  for (let step = 0; step < MOST_WORDS && beams.length > 0; step++) {
    const inputs = beams.map(({ words }) => (step ? words.slice(-1) : [START, ...words]));
    const all = decoder.advance(
      inputs,
      lookup(
        states,
        Int32Array.from(beams, ({ parent }) => parent),
      ),
      QUIET,
    );
    states = step ? all : lastStates(all, packBags(inputs.map(({ length }) => new Int32Array(length))));
    const said = beams.map(({ words }) => words.map(keyOf));
    const chances = predict(states, said);
    const extended = beams.flatMap((beam, parent) =>
      rules.best(said[parent], chances[parent], width, MOST_WORDS - step).map((choice) => ({
        opening: beam.opening,
        parent,
        words: [...beam.words, choice.word],
        logProbability: beam.logProbability + choice.logProbability,
        merit: beam.merit + choice.merit,
        chosen: beam.chosen + 1,
      })),
    );
    // An opening that comes to spell another would only find that one's sentences again.
    const fresh = extended.filter(({ words }) => !openings.includes(words.join(' ')));
    beams = finished.flatMap((done, opening) => {
      const best = fresh
        .filter((beam) => beam.opening === opening)
        .sort(byMeanMerit)
        .slice(0, width - done.length);
      done.push(...best.filter(isFinished));
      return best.filter((beam) => !isFinished(beam));
    });
  }
  return finished
    .flatMap((done) => done.sort(byMeanMerit).slice(0, KEPT_PER_OPENING))
    .map(({ words, logProbability, chosen }) => ({
      text: joinWords(words.slice(0, -1)),
      score: logProbability / chosen,
    }));
}
