// Co-attention, eq. 5-7, for every pair of an outer and an inner node at once.
import * as tf from '@tensorflow/tfjs-core';
import { softmaxOfRuns } from '../runtime/ops/rows';
import { diagonal, type Layer, type Parameters } from '../training/parameters';
import { type AutoCiteConfig, byRole } from './config';
import type { Side } from './side';

/** For each role, [its contexts, nodes of the other role]: the weights of eq. 7. A node's sum to one. */
export type Importance = [outer: tf.Tensor2D, inner: tf.Tensor2D];

export const priorShares = ({ priors, runs }: Side): tf.Tensor2D => softmaxOfRuns(priors, runs.offsets);

export class CoAttention {
  private readonly weights?: { feedForward: Layer[]; affinity: tf.Tensor2D };

  constructor(parameters: Parameters, { width, inductive, contextRoles }: AutoCiteConfig) {
    if (!contextRoles) return;
    const start = (scale: number) =>
      ({ kind: 'projections', start: inductive ? diagonal(scale) : undefined }) as const;
    this.weights = {
      feedForward: byRole(true, (role) => parameters.layer(`coAttention.${role}`, width, width, start(1))),
      // The paper's W_co is l by l, which cannot be multiplied with vectors of d.
      affinity: parameters.matrix('coAttention.affinity', width, width, start(3)),
    };
  }

  /**
   * M (eq. 5) is bilinear, so its row and column sums (eq. 6) are products with the other node's summed contexts,
   * and M itself is never built. The sums are means here, since nodes differ in how many contexts they have.
   */
  importance(...sides: [Side, Side]): Importance {
    const shares = sides.map(priorShares);
    if (!this.weights)
      return shares.map((share, role) => tf.tile(share, [1, sides[1 - role].runs.count])) as Importance;
    const { feedForward, affinity } = this.weights;
    const features = sides.map(({ contexts }, role) => tf.tanh(feedForward[role](contexts)));
    const probes = sides.map(({ runs }, role) =>
      tf.matMul(runs.sum(features[role], shares[role]), affinity, false, role === 1),
    );
    return sides.map(({ priors, runs }, role) =>
      softmaxOfRuns(tf.add(tf.matMul(features[role], probes[1 - role], false, true), priors), runs.offsets),
    ) as Importance;
  }
}
