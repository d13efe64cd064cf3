import type * as tf from '@tensorflow/tfjs-core';
import { dropout } from '../runtime/ops/layers';
import type { Random } from './random';

/** The share that training drops, of each thing. */
export interface DropRates {
  /** Word pieces, from pooled text. */
  pieces: number;
  /** Whole residuals, so that the text alone must do too. */
  residuals: number;
  /** Values of the fused vectors. */
  links: number;
  /** Values inside the decoders. */
  decoder: number;
}

/** Dropout of every kind. Outside training it is `QUIET`. */
export class Noise {
  constructor(
    private readonly rates?: DropRates,
    private readonly random?: Random,
  ) {}

  drops(what: keyof DropRates): boolean {
    return this.rates !== undefined && this.random!.chance(this.rates[what]);
  }

  apply(x: tf.Tensor2D, what: keyof DropRates): tf.Tensor2D {
    return this.rates ? dropout(x, this.rates[what], this.random!.below(2 ** 31)) : x;
  }
}

export const QUIET = new Noise();
