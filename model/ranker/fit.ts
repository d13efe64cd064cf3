import { setImmediate } from 'node:timers/promises';
import * as tf from '@tensorflow/tfjs-core';
import { Adam } from '../runtime/adam';
import { columnMaxima, type List, type PerceptronWeights } from './perceptron';

export interface Example extends List {
  /** The rows that should come first. */
  answers: number[];
  /** Added to each row's score: an earlier stage's score, or the log of how many rows a sampled one stands for. */
  offsets?: Float32Array;
  /** The inputs' maxima over the whole list, where `rows` is a sample of it. */
  maxima?: Float32Array;
  /** Each time it is seen, every input is scaled at random, by a factor whose logarithm has this deviation. */
  jitter?: number;
}

export interface FitOptions {
  epochs: number;
  learningRate: number;
  decay: number;
  /** Sets of inputs that are blanked together, with their chance, so that the ranker copes without them. */
  dropouts?: { inputs: readonly string[]; chance: number }[];
  signal?: AbortSignal;
}

const MATRICES = [
  'absolute',
  'relative',
  'fromFlags',
  'firstBias',
  'second',
  'secondBias',
  'output',
  'direct',
] as const;
type Variables = Record<(typeof MATRICES)[number], tf.Variable>;
const BATCH = 32;
const PADDING_SCORE = -100;

export function untrainedWeights(
  inputs: string[],
  flags: string[],
  [first, second]: [number, number],
): PerceptronWeights {
  const random = (rows: number, columns: number, gain: number): number[] =>
    Array.from({ length: rows * columns }, () => (gain * (2 * Math.random() - 1)) / Math.sqrt(rows));
  return {
    inputs,
    flags,
    absolute: random(inputs.length, first, 1.2),
    relative: random(inputs.length, first, 0.8),
    fromFlags: random(flags.length, first, 0.5),
    firstBias: random(1, first, 0.1),
    second: random(first, second, 2),
    secondBias: random(1, second, 0.1),
    output: random(second, 1, 0.3),
    direct: random(inputs.length, 1, 0),
  };
}

export function shuffled<T>(items: readonly T[]): T[] {
  const copy = [...items];
  tf.util.shuffle(copy);
  return copy;
}

/** By Box and Muller's method. */
const normal = (): number =>
  Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());

function lossOf(weights: Variables, batch: readonly Example[], blanked: () => number[]): tf.Scalar {
  const [size, width] = [batch.length, weights.direct.shape[0]];
  const length = Math.max(...batch.map(({ rows }) => rows.length / width));
  const [rows, maxima] = [new Float32Array(size * length * width), new Float32Array(size * width)];
  const [offsets, answers] = [
    new Float32Array(size * length).fill(PADDING_SCORE),
    new Float32Array(size * length),
  ];
  batch.forEach((example, b) => {
    rows.set(example.rows, b * length * width);
    maxima.set(example.maxima ?? columnMaxima(example.rows, width), b * width);
    offsets.set(example.offsets ?? new Float32Array(example.rows.length / width), b * length);
    for (const answer of example.answers) answers[b * length + answer] = 1;
    const gains = new Float32Array(width).map(() => Math.exp((example.jitter ?? 0) * normal()));
    for (const input of blanked()) gains[input] = 0;
    gains.forEach((gain, input) => {
      if (gain === 1) return;
      maxima[b * width + input] *= gain;
      for (let row = 0; row < length; row++) rows[(b * length + row) * width + input] *= gain;
    });
  });
  const x = tf.tensor2d(rows, [size * length, width]);
  const flags = tf.tensor2d(
    batch.flatMap((example) => [...example.flags]),
    [size, batch[0].flags.length],
  );
  const shared = tf.sub(
    tf.add(tf.matMul(flags, weights.fromFlags), weights.firstBias),
    tf.matMul(tf.tensor2d(maxima, [size, width]), weights.relative),
  );
  const own = tf.reshape(tf.matMul(x, tf.add(weights.absolute, weights.relative)), [size, length, -1]);
  const first = tf.relu(tf.reshape(tf.add(own, tf.expandDims(shared, 1)), [size * length, -1]));
  const second = tf.relu(tf.add(tf.matMul(first, weights.second), weights.secondBias));
  const scores = tf.reshape(tf.add(tf.matMul(second, weights.output), tf.matMul(x, weights.direct)), [
    size,
    length,
  ]);
  const chances = tf.add(tf.softmax(tf.add(scores, tf.tensor2d(offsets, [size, length]))), 1e-9);
  const isAnswer = tf.tensor2d(answers, [size, length]);
  // Half the loss wants some answer first, as a list of completions does; half wants every answer high.
  const some = tf.log(tf.sum(tf.mul(chances, isAnswer), 1));
  const every = tf.div(tf.sum(tf.mul(tf.log(chances), isAnswer), 1), tf.sum(isAnswer, 1));
  return tf.mul(tf.mean(tf.add(some, every)), -0.5);
}

/** Listwise softmax training on the backend already started. Examples without an answer are passed over. */
export async function fitPerceptron(
  start: PerceptronWeights,
  examples: readonly Example[],
  options: FitOptions,
): Promise<PerceptronWeights> {
  const [first, second] = [start.firstBias.length, start.secondBias.length];
  const columns = {
    absolute: first,
    relative: first,
    fromFlags: first,
    firstBias: first,
    second,
    secondBias: second,
    output: 1,
    direct: 1,
  };
  const variable = (name: keyof Variables): tf.Variable =>
    tf.variable(tf.tensor2d(start[name], [start[name].length / columns[name], columns[name]]));
  const weights = tf.tidy(() =>
    Object.fromEntries(MATRICES.map((name) => [name, variable(name)])),
  ) as Variables;
  const optimiser = new Adam(Object.values(weights), { clipNorm: 3, l2: () => options.decay });
  const dropouts = (options.dropouts ?? []).map(({ inputs, chance }) => ({
    chance,
    columns: inputs.map((name) => start.inputs.indexOf(name)),
  }));
  const blanked = (): number[] =>
    dropouts.flatMap(({ chance, columns }) => (Math.random() < chance ? columns : []));
  const answered = examples.filter(({ answers }) => answers.length > 0);
  const stream = Array.from({ length: options.epochs }, () => shuffled(answered)).flat();
  try {
    for (let at = 0; at < stream.length; at += BATCH) {
      const rate = options.learningRate * Math.min(1, 1.5 * (1 - at / stream.length));
      optimiser.step(() => lossOf(weights, stream.slice(at, at + BATCH), blanked), rate).dispose();
      await setImmediate();
      options.signal?.throwIfAborted();
    }
    const fitted = { ...start };
    for (const name of MATRICES)
      fitted[name] = Array.from(await weights[name].data(), (value) => Number(value.toFixed(4)));
    return fitted;
  } finally {
    optimiser.dispose();
    tf.dispose(weights);
  }
}
