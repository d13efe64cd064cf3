import * as tf from '@tensorflow/tfjs-core';
import { primitives } from '../primitives';

/** `x` [rows, in] times `weights` [in, out], plus `bias` [out], in one pass. */
export function dense(x: tf.Tensor2D, weights: tf.Tensor2D, bias: tf.Tensor1D): tf.Tensor2D {
  return tf.fused.matMul({ a: x, b: weights, bias }) as tf.Tensor2D;
}

/** Inverted dropout. The mask is a hash of `seed`, a 31-bit integer, so pass a new one each time. */
export function dropout<T extends tf.Tensor>(x: T, rate: number, seed: number): T {
  if (rate === 0) return x;
  const drop = (values: tf.Tensor): tf.Tensor => primitives().drop(values, rate, seed);
  return tf.customGrad(() => ({ value: drop(x), gradFunc: drop }))(x) as T;
}
