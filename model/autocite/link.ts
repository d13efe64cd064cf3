// Citation link prediction, eq. 12-13.
import * as tf from '@tensorflow/tfjs-core';
import type { Importance } from './co-attention';
import type { Runs } from './side';

/** The fused rows p of one role, [contexts, d]. */
export interface LinkEnd {
  rows: tf.Tensor2D;
  runs: Runs;
}

/** [outer nodes, inner nodes]: p · p for every pair, which eq. 12 turns into a probability. */
export function linkLogits(outer: LinkEnd, inner: LinkEnd, [ofOuter, ofInner]: Importance): tf.Tensor2D {
  const products = tf.matMul<tf.Tensor2D>(inner.rows, outer.rows, false, true); // [inner contexts, outer contexts]
  const byInner = inner.runs.sum(tf.mul(products, tf.transpose(outer.runs.repeat(tf.transpose(ofInner)))));
  return outer.runs.sum(tf.mul(tf.transpose(byInner), ofOuter));
}

/** Both are [outer nodes, inner nodes]. */
export interface LinkLabels {
  /** One at each true link. */
  positives: Float32Array;
  /** How much each pair counts as a negative sample. */
  negatives: Float32Array;
}

export type LinkLoss = 'sigmoid' | 'softmax';

const COLUMN_SHARE = 0.4;

/**
 * The mean over the true links. `sigmoid` is eq. 13. `softmax` asks each link to beat its row's negatives, which
 * is what a ranking needs, and its column's, which makes scores comparable between manuscripts.
 */
export function linkLoss(logits: tf.Tensor2D, labels: LinkLabels, form: LinkLoss): tf.Scalar {
  const [positives, negatives] = [labels.positives, labels.negatives].map((values) =>
    tf.tensor2d(values, logits.shape),
  );
  const weighted = (values: tf.Tensor, weights: tf.Tensor): tf.Tensor => tf.sum(tf.mul(values, weights));
  const count = tf.sum(positives);
  if (form === 'sigmoid')
    return tf.div(
      tf.add(weighted(tf.softplus(tf.neg(logits)), positives), weighted(tf.softplus(logits), negatives)),
      count,
    );
  const floor = tf.add(positives, 1e-30);
  const logShares = (weights: tf.Tensor, alongRows: boolean): tf.Tensor => {
    const counted = tf.add(logits, tf.log(tf.add(weights, floor)));
    return alongRows ? tf.logSoftmax(counted) : tf.transpose(tf.logSoftmax(tf.transpose(counted)));
  };
  // Each counts once, however often its paper was drawn.
  const rivalAskers = tf.mul(tf.step(negatives), tf.sub(1, positives));
  const both = tf.add(
    tf.mul(logShares(negatives, true), 1 - COLUMN_SHARE),
    tf.mul(logShares(rivalAskers, false), COLUMN_SHARE),
  );
  return tf.div(weighted(both, positives), tf.neg(count));
}
