import * as tf from '@tensorflow/tfjs-core';
import { owners, range } from '../runtime/bags';
import { lookup, sumBags } from '../runtime/ops/rows';

/** Rows that belong to nodes: those of node `i` are `offsets[i] .. offsets[i + 1]`, and there is at least one. */
export class Runs {
  readonly owner: Int32Array;

  constructor(readonly offsets: Int32Array) {
    this.owner = owners(offsets);
  }

  static ofLengths(lengths: readonly number[]): Runs {
    const offsets = new Int32Array(lengths.length + 1);
    lengths.forEach((length, i) => (offsets[i + 1] = offsets[i] + length));
    return new Runs(offsets);
  }

  get count(): number {
    return this.offsets.length - 1;
  }

  /** [nodes, n] from [rows, n]. */
  sum(rows: tf.Tensor2D, weights?: tf.Tensor2D): tf.Tensor2D {
    return sumBags(rows, { offsets: this.offsets, ids: range(this.owner.length) }, weights);
  }

  /** [rows, n] from [nodes, n]. */
  repeat(nodes: tf.Tensor2D): tf.Tensor2D {
    return lookup(nodes, this.owner);
  }
}

/** The nodes of one role after the encoders, before they meet the other role. */
export interface Side {
  /** [nodes, d]: ê. */
  structure: tf.Tensor2D;
  /** [contexts, d]: D. */
  contexts: tf.Tensor2D;
  /** [contexts, 1]: how important each context is before the other node is known, as a logit. */
  priors: tf.Tensor2D;
  runs: Runs;
}
