import * as tf from '@tensorflow/tfjs-core';
import type { Bags } from './bags';
import { portablePrimitives } from './portable';

export type CellKind = 'lstm' | 'gru';

export interface Recurrence {
  kind: CellKind;
  /** Rows of the projected inputs, a bag for each sequence. */
  sequences: Bags;
  reverse: boolean;
}

export interface AdamUpdate {
  weights: tf.Variable;
  mean: tf.Variable;
  variance: tf.Variable;
  gradient: tf.Tensor;
  /** The distinct rows that `gradient` is for. Without them it is for all of `weights`. */
  rows?: Int32Array;
  /** Of this step, with the bias correction in it. */
  rate: number;
  l2: number;
}

export const ADAM = { meanDecay: 0.9, varianceDecay: 0.999, epsilon: 1e-8 };

/** What a backend computes beyond TensorFlow.js's own operations. Only `recur` is differentiable. */
export interface Primitives {
  gather(table: tf.Tensor2D, ids: Int32Array): tf.Tensor2D;
  /**
   * `weights` is [ids, heads]; each head weighs an equal share of the columns. With `order`, the bags hold the ids
   * and weights at those positions.
   */
  sumBags(table: tf.Tensor2D, bags: Bags, weights?: tf.Tensor2D, order?: Int32Array): tf.Tensor2D;
  /** Of each column within each run of rows. Given `dy`, `x` is that softmax, and it gives its input's gradient. */
  softmaxOfRuns(x: tf.Tensor2D, offsets: Int32Array, dy?: tf.Tensor2D): tf.Tensor2D;
  /** Zero for an empty bag. */
  maxBags(table: tf.Tensor2D, bags: Bags): tf.Tensor2D;
  /** [pairs, heads] */
  dotRows(a: tf.Tensor2D, aIds: Int32Array, b: tf.Tensor2D, bIds: Int32Array, heads: number): tf.Tensor2D;
  /** Each row's softmax without its `skipped` column, and the log of its denominator as [rows, 1]. */
  softmaxWithout(logits: tf.Tensor2D, skipped: Int32Array): [tf.Tensor2D, tf.Tensor2D];
  /** The state after each entry, [entries, hidden]. */
  recur(
    recurrence: Recurrence,
    projected: tf.Tensor2D,
    recurrent: tf.Tensor2D,
    initial: tf.Tensor2D,
  ): tf.Tensor2D;
  /** Zeroes a share `rate` of the values and scales up the rest. A seed picks the same ones on every backend. */
  drop<T extends tf.Tensor>(x: T, rate: number, seed: number): T;
  /** Clips all the gradients together, then updates. Changes nothing if their norm is not finite. */
  adam(updates: readonly AdamUpdate[], clipNorm: number): void;
}

export function primitives(): Primitives {
  return (tf.backend() as { primitives?: Primitives }).primitives ?? portablePrimitives;
}

/** `tf.customGrad` with the types of its saved tensors and gradients spelt out. */
export function differentiable<Inputs extends tf.Tensor2D[]>(
  inputs: [...Inputs],
  forward: () => { value: tf.Tensor2D; saved?: tf.Tensor2D[] },
  backward: (dy: tf.Tensor2D, inputs: Inputs, saved: tf.Tensor2D[]) => tf.Tensor[],
): tf.Tensor2D {
  if (!tf.engine().isTapeOn()) return tf.tidy(() => forward().value);
  return tf.customGrad((...args) => {
    const { value, saved = [] } = forward();
    (args.at(-1) as tf.GradSaveFunc)([...inputs, ...saved]);
    const gradFunc = (dy: tf.Tensor, all: tf.Tensor[]): tf.Tensor[] =>
      backward(
        dy as tf.Tensor2D,
        all.slice(0, inputs.length) as Inputs,
        all.slice(inputs.length) as tf.Tensor2D[],
      );
    return { value, gradFunc };
  })(...inputs) as tf.Tensor2D;
}
