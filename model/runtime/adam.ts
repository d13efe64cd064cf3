import * as tf from '@tensorflow/tfjs-core';
import { distinct, invert, NO_ROW, packBags } from './bags';
import { ADAM, type AdamUpdate, primitives } from './primitives';
import { type Gradients, gradientsOf } from './row-gradients';

export interface AdamOptions {
  /** All gradients are scaled down together to this norm. */
  clipNorm?: number;
  /** This times a weight is added to its gradient. */
  l2?: (variable: tf.Variable) => number;
  /** Multiplies the learning rate. */
  pace?: (variable: tf.Variable) => number;
}

type Slope = Pick<AdamUpdate, 'gradient' | 'rows'>;

function merge({ whole, byRow }: Gradients['parts'][number], rowCount: number): Slope | undefined {
  if (byRow.length === 0) return whole && { gradient: whole };
  if (!whole && byRow.length === 1 && !byRow[0].rows.includes(NO_ROW)) return byRow[0];
  const ids = packBags(byRow.map(({ rows }) => rows)).ids;
  const all = tf.concat(byRow.map(({ gradient }) => gradient));
  if (whole) return { gradient: tf.add(whole, primitives().sumBags(all, invert(ids, rowCount))) };
  const { values, places } = distinct(ids, rowCount);
  const padding = values.indexOf(NO_ROW);
  const real =
    padding < 0 ? places : places.map((at) => (at === padding ? NO_ROW : at - Number(at > padding)));
  const rows = values.filter((row) => row !== NO_ROW);
  return { rows, gradient: primitives().sumBags(all, invert(real, rows.length)) };
}

/**
 * Adam (Kingma and Ba, 2015). A variable that the loss reads only by rows, through the operations of ops/, is
 * updated only in those rows, so that a step costs the same however large the table is.
 */
export class Adam {
  private readonly moments: Pick<AdamUpdate, 'mean' | 'variance'>[];
  /** How many have been taken, by it or by its copies. */
  steps = 0;

  constructor(
    private readonly variables: readonly tf.Variable[],
    private readonly options: AdamOptions = {},
  ) {
    const zeros = (shape: number[]): tf.Variable => tf.tidy(() => tf.variable(tf.fill(shape, 0), false));
    this.moments = variables.map(({ shape }) => ({ mean: zeros(shape), variance: zeros(shape) }));
  }

  /** All that a step changes. */
  get state(): tf.Variable[] {
    return [...this.variables, ...this.moments.flatMap(({ mean, variance }) => [mean, variance])];
  }

  /**
   * One update. The caller disposes the loss that it returns. Reading it waits for a GPU to finish, so read only
   * some. A step whose gradient is not finite changes nothing.
   */
  step(computeLoss: () => tf.Scalar, learningRate: number): tf.Scalar {
    const { clipNorm = 1e30, l2, pace } = this.options;
    this.steps++;
    const correction = Math.sqrt(1 - ADAM.varianceDecay ** this.steps) / (1 - ADAM.meanDecay ** this.steps);
    return tf.tidy(() => {
      const { loss, parts } = gradientsOf(computeLoss, this.variables);
      const updates = this.variables.flatMap((weights, i): AdamUpdate[] => {
        const slope = merge(parts[i], weights.shape[0]);
        if (!slope?.gradient.size) return [];
        const rate = learningRate * correction * (pace?.(weights) ?? 1);
        return [{ weights, ...this.moments[i], ...slope, rate, l2: l2?.(weights) ?? 0 }];
      });
      if (updates.length > 0) primitives().adam(updates, clipNorm);
      return loss;
    });
  }

  dispose(): void {
    tf.dispose(this.moments);
  }
}
