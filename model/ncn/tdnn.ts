// The time delay neural network: o_k = ReLU(w x[k .. k + l] + b), ô = max o_k, s = tanh(U ô + b).
import * as tf from '@tensorflow/tfjs-core';
import { distinct, packBags } from '../runtime/bags';
import { lookup, maxOfRuns, sumBags } from '../runtime/ops/rows';
import { type Layer, type Parameters, uniform, zeros } from '../training/parameters';

interface Filters {
  span: number;
  /** [width, span * width]: a block of columns for each position in the window. */
  weights: tf.Tensor2D;
  bias: tf.Tensor2D;
  interact: Layer;
}

export class Tdnn {
  private readonly filters: Filters[];

  constructor(parameters: Parameters, name: string, spans: readonly number[], width: number) {
    this.filters = spans.map((span, i) => ({
      span,
      weights: parameters.matrix(`${name}.${i}`, width, span * width, {
        start: uniform(4 * (span * width) ** -0.5),
      }),
      bias: parameters.matrix(`${name}.${i}.bias`, 1, width, { start: zeros }),
      interact: parameters.layer(`${name}.${i}.interact`, width, width),
    }));
  }

  /** One [sequences, width] for each set of filters. A sequence shorter than the window is padded with zeros. */
  encode(table: tf.Tensor2D, sequences: readonly (readonly number[])[]): tf.Tensor2D[] {
    const { offsets, ids } = packBags(sequences);
    const { values, places } = distinct(ids, table.shape[0]);
    const words = lookup(table, values);
    return this.filters.map(({ span, weights, bias, interact }) => {
      // Each distinct word is multiplied once; a window then adds up one block of each of its words.
      const blocks = tf.reshape<tf.Rank.R2>(tf.matMul(words, weights), [
        values.length * span,
        table.shape[1],
      ]);
      const windows: number[][] = [];
      const runs = new Int32Array(offsets.length);
      sequences.forEach(({ length }, sequence) => {
        for (let start = 0; start < Math.max(1, length - span + 1); start++) {
          const window: number[] = [];
          for (let k = 0; k < Math.min(span, length); k++)
            window.push(places[offsets[sequence] + start + k] * span + k);
          runs[sequence + 1] = windows.push(window);
        }
      });
      const strongest = maxOfRuns(sumBags(blocks, packBags(windows)), runs);
      return tf.tanh(interact(tf.relu(tf.add<tf.Tensor2D>(strongest, bias))));
    });
  }
}
