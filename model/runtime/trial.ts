// A few training steps of a small encoder and decoder, to learn whether a backend is right and how fast it is.
import * as tf from '@tensorflow/tfjs-core';
import { Adam } from './adam';
import { packBags, range } from './bags';
import { dense, dropout } from './ops/layers';
import { type CellWeights, gru, lastStates, lstm } from './ops/recurrent';
import { dotRows, softmaxOfRuns, sumBags } from './ops/rows';
import { wordLoss, wordSampler } from './ops/word-loss';

export interface Trial {
  losses: number[];
  /** Of the fastest step. */
  milliseconds: number;
}

const [SENTENCES, WORDS, WIDTH, HEADS, SAMPLE, STEPS] = [64, 2000, 128, 4, 256, 4];

/** Uniform in [0, 1), the same in every process. */
function randomNumbers(): () => number {
  let state = 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** On the current backend. */
export async function runTrial(): Promise<Trial> {
  const random = randomNumbers();
  const variables: tf.Variable[] = [];
  const learned = <T extends tf.Tensor = tf.Tensor2D>(...shape: number[]): T => {
    const values = new Float32Array(tf.util.sizeFromShape(shape)).map(() => (random() - 0.5) / 4);
    variables.push(tf.tidy(() => tf.variable(tf.tensor(values, shape))));
    return variables.at(-1) as tf.Tensor as T;
  };
  const cell = (gates: number): CellWeights => ({
    input: learned(WIDTH, gates * WIDTH),
    recurrent: learned(WIDTH, gates * WIDTH),
    bias: learned<tf.Tensor1D>(gates * WIDTH),
  });
  const [reader, writer, begin] = [cell(4), cell(3), cell(1)];
  const output = { words: learned(WORDS, WIDTH), bias: learned(WORDS, 1) };
  const sentence = (i: number): Int32Array => new Int32Array(10 + (i % 30)).map(() => WORDS * random() ** 4);
  const text = packBags(Array.from(range(SENTENCES), sentence));
  const entries = range(text.ids.length);
  const targets = entries.map((i) => text.ids[(i + 1) % entries.length]);
  const sample = wordSampler(
    Array.from(range(WORDS), (id) => 1 / (id + 1)),
    SAMPLE,
  )(random());

  const computeLoss = (): tf.Scalar => {
    const read = lstm(output.words, text, reader);
    const attention = softmaxOfRuns(dotRows(read, entries, output.words, text.ids, HEADS), text.offsets);
    const gist = tf.add<tf.Tensor2D>(
      sumBags(read, { ...text, ids: entries }, attention),
      lastStates(read, text),
    );
    const initial = tf.tanh(dense(dropout(gist, 0.1, 1), begin.input, begin.bias));
    return tf.mean(wordLoss(gru(output.words, text, writer, { initial }), output, targets, sample).loss);
  };

  const adam = new Adam(variables, { clipNorm: 0.1, l2: () => 1e-6 });
  const trial: Trial = { losses: [], milliseconds: Infinity };
  for (let step = 0; step < STEPS; step++) {
    const started = performance.now();
    const loss = adam.step(computeLoss, 3e-3);
    trial.losses.push((await loss.data())[0]);
    trial.milliseconds = Math.min(trial.milliseconds, performance.now() - started);
    loss.dispose();
  }
  adam.dispose();
  tf.dispose(variables);
  return trial;
}
