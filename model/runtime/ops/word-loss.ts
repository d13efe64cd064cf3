import * as tf from '@tensorflow/tfjs-core';
import { NO_ROW, range } from '../bags';
import { differentiable, primitives } from '../primitives';
import { dotRows, lookup } from './rows';

export interface OutputLayer {
  /** [words, width] */
  words: tf.Tensor2D;
  /** [words, 1] */
  bias: tf.Tensor2D;
}

/** Distinct words that stand in for the vocabulary, with the log of the chance that each had to be among them. */
export interface WordSample {
  ids: Int32Array;
  logChances: Float32Array;
}

/** Logits are held a block of rows at a time. Beyond one block they are computed again for the gradient. */
const BLOCK_VALUES = 2 ** 23;

/** [rows, 1]: the log of the sum of the exponentials of each row's logits, without its `skipped` column. */
function logSumOfOthers(states: tf.Tensor2D, { words, bias }: OutputLayer, skipped: Int32Array): tf.Tensor2D {
  const blockRows = Math.ceil(BLOCK_VALUES / words.shape[0]);
  const starts = Array.from({ length: Math.ceil(skipped.length / blockRows) || 1 }, (_, i) => i * blockRows);
  const block = (all: tf.Tensor2D, start: number): tf.Tensor2D =>
    tf.slice(all, start, Math.min(blockRows, skipped.length - start));
  const softmax = (start: number, [states, words, bias]: tf.Tensor2D[]): tf.Tensor2D[] => {
    const logits = tf.fused.matMul({
      a: block(states, start),
      b: words,
      transposeB: true,
      bias: tf.reshape(bias, [-1]),
    });
    return primitives().softmaxWithout(logits as tf.Tensor2D, skipped.subarray(start, start + blockRows));
  };
  return differentiable(
    [states, words, bias],
    () => {
      if (starts.length > 1)
        return {
          value: tf.concat(starts.map((start) => tf.tidy(() => softmax(start, [states, words, bias])[1]))),
        };
      const [shares, value] = softmax(0, [states, words, bias]);
      return { value, saved: [shares] };
    },
    (dy, inputs, [kept]) => {
      const [states, words] = inputs;
      const parts = starts.map((start) =>
        tf.tidy(() => {
          const shares = kept ?? softmax(start, inputs)[0];
          const weight = block(dy, start);
          const ofWords = tf.matMul(shares, tf.mul(block(states, start), weight), true);
          return [tf.mul(tf.matMul(shares, words), weight), ofWords, tf.matMul(shares, weight, true)];
        }),
      );
      const all = (input: number): tf.Tensor[] => parts.map((part) => part[input]);
      return [
        tf.concat(all(0)),
        ...[1, 2].map((input) => all(input).reduce((sum, part) => tf.add(sum, part))),
      ];
    },
  );
}

/** [rows, 1]: the logit of each row's target alone. It needs no softmax. */
export function targetLogits(
  states: tf.Tensor2D,
  { words, bias }: OutputLayer,
  targets: Int32Array,
): tf.Tensor2D {
  return tf.add(dotRows(states, range(targets.length), words, targets), lookup(bias, targets));
}

/**
 * The cross-entropy of each row's target under softmax(states * words^T + bias), with the target's logit; both
 * are [rows, 1], and their sum is the log of the softmax's denominator. With a sample, that denominator is the
 * target's own term plus an unbiased estimate of the rest.
 */
export function wordLoss(
  states: tf.Tensor2D,
  layer: OutputLayer,
  targets: Int32Array,
  sample?: WordSample,
): { loss: tf.Tensor2D; logit: tf.Tensor2D } {
  return tf.tidy(() => {
    const logit = targetLogits(states, layer, targets);
    let [rivals, skipped] = [layer, targets];
    if (sample) {
      const { ids, logChances } = sample;
      const bias = tf.sub<tf.Tensor2D>(lookup(layer.bias, ids), tf.tensor2d(logChances, [ids.length, 1]));
      const columns = new Int32Array(layer.words.shape[0]).fill(NO_ROW);
      ids.forEach((id, column) => (columns[id] = column));
      rivals = { words: lookup(layer.words, ids), bias };
      skipped = targets.map((id) => columns[id]);
    }
    return { logit, loss: tf.softplus(tf.sub<tf.Tensor2D>(logSumOfOthers(states, rivals, skipped), logit)) };
  });
}

/**
 * Draws samples of `size` words, each with a chance in proportion to its weight but at most 1, so that the
 * commonest words are always there. The function returned takes one uniform random number in [0, 1).
 */
export function wordSampler(weights: ArrayLike<number>, size: number): (random: number) => WordSample {
  const heaviestFirst = range(weights.length).sort((a, b) => weights[b] - weights[a]);
  const chances = new Float64Array(weights.length);
  let weightLeft = heaviestFirst.reduce((sum, id) => sum + weights[id], 0);
  let slotsLeft = size;
  for (const id of heaviestFirst.filter((id) => weights[id] > 0)) {
    chances[id] = Math.min(1, (weights[id] * slotsLeft) / Math.max(weightLeft, weights[id]));
    weightLeft -= weights[id];
    slotsLeft -= chances[id];
  }
  return (random) => {
    // Systematic sampling: a word is drawn when the running sum of chances passes a whole number.
    const ids: number[] = [];
    for (let id = 0, sum = random; id < chances.length; id++) {
      sum += chances[id];
      if (sum >= ids.length + 1) ids.push(id);
    }
    return { ids: Int32Array.from(ids), logChances: Float32Array.from(ids, (id) => Math.log(chances[id])) };
  };
}
