import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, expect, test } from 'vitest';
import { startBackend } from '../../model/runtime/backend';
import { range } from '../../model/runtime/bags';
import { wordLoss, wordSampler } from '../../model/runtime/ops/word-loss';
import { expectClose } from './backends';
import { evaluate, values } from './cases';

beforeAll(async () => void (await startBackend()));

test.for([
  [7, 11],
  [853, 10_007],
])('the loss of %i rows over %i words is the plain cross-entropy', async ([rows, size]) => {
  const targets = range(rows).map((row) => (row * 37) % size);
  const isTarget = new Float32Array(rows * size);
  targets.forEach((word, row) => (isTarget[row * size + word] = 1));
  const shapes = [
    [rows, 3],
    [size, 3],
    [size, 1],
  ];
  const fused = await evaluate({
    shapes,
    run: (states, words, bias) => wordLoss(states, { words, bias }, targets).loss,
  });
  const plain = await evaluate({
    shapes,
    run(states, words, bias) {
      const logits = tf.add(tf.matMul(states, words, false, true), tf.transpose(bias));
      return tf.neg(tf.sum(tf.mul(tf.logSoftmax(logits), tf.tensor2d(isTarget, [rows, size])), 1, true));
    },
  });
  fused.forEach(({ data }, i) => expectClose(data, plain[i].data));
});

test('samples estimate the denominator without bias, and always hold the commonest words', () => {
  const [size, draws] = [50, 200];
  const tensor = (...shape: [number, number]) => tf.tensor2d(values(shape, shape[1]), shape);
  const [states, layer, targets] = [
    tensor(2, 3),
    { words: tensor(size, 3), bias: tensor(size, 1) },
    Int32Array.of(0, 41),
  ];
  const draw = wordSampler(
    Array.from(range(size), (id) => 1 / (id + 1)),
    12,
  );
  const samples = Array.from(range(draws), (i) => draw((i + 0.5) / draws));
  for (const { ids } of samples) expect([ids.length, ids[0], ids[1]]).toEqual([12, 0, 1]);
  const odds = samples.map((sample) => tf.exp(wordLoss(states, layer, targets, sample).loss));
  expectClose(
    tf.mean(tf.concat(odds, 1), 1).dataSync(),
    tf.exp(wordLoss(states, layer, targets).loss).dataSync(),
    '',
    0.02,
  );
});

test('a sample as large as the vocabulary is all of it', () => {
  const { ids, logChances } = wordSampler([5, 0.1, 0, 1], 8)(0.3);
  expect([...ids]).toEqual([0, 1, 3]);
  expectClose(logChances, [0, 0, 0]);
});
