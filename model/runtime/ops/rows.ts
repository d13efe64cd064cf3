// Differentiable operations on rows of a table, chosen by ids known on the host. Nothing is padded.
import * as tf from '@tensorflow/tfjs-core';
import { type Bags, checkIds, invert, owners, range } from '../bags';
import { differentiable, primitives } from '../primitives';
import { rowsInUse } from '../row-gradients';

function checked(table: tf.Tensor2D, ids: Int32Array): [tf.Tensor2D, Int32Array] {
  checkIds(ids, table.shape[0]);
  return rowsInUse(table, ids);
}

/** Adds row `from[i]` of `source`, times `weights[i]`, to row `to[i]` of a table of zeros. */
function scatter(
  source: tf.Tensor2D,
  from: Int32Array,
  to: Int32Array,
  rowCount: number,
  weights?: tf.Tensor2D,
): tf.Tensor2D {
  const { offsets, ids: order } = invert(to, rowCount);
  return primitives().sumBags(source, { offsets, ids: from }, weights, order);
}

/** [ids, width]. NO_ROW gives zeros. */
export function lookup(table: tf.Tensor2D, ids: Int32Array): tf.Tensor2D {
  const [rows, places] = checked(table, ids);
  if (rows !== table && rows.shape[0] === ids.length) return rows;
  return differentiable(
    [rows],
    () => ({ value: primitives().gather(rows, places) }),
    (dy) => [primitives().sumBags(dy, invert(places, rows.shape[0]))],
  );
}

/**
 * [bags, width]: the sum of each bag's rows. `weights` has a number for each entry. As a tensor it is
 * [entries, heads] and differentiable, and each head weighs its own share of the columns.
 */
export function sumBags(
  table: tf.Tensor2D,
  { offsets, ids }: Bags,
  weights?: Float32Array | tf.Tensor2D,
): tf.Tensor2D {
  const [rows, places] = checked(table, ids);
  const scale = weights instanceof Float32Array ? tf.tensor2d(weights, [ids.length, 1]) : weights;
  return differentiable<tf.Tensor2D[]>(
    scale ? [rows, scale] : [rows],
    () => ({ value: primitives().sumBags(rows, { offsets, ids: places }, scale) }),
    (dy, [rows, scale]) => {
      const owner = owners(offsets);
      const ofRows = scatter(dy, owner, places, rows.shape[0], scale);
      if (!scale) return [ofRows];
      const isConstant = weights instanceof Float32Array;
      return [
        ofRows,
        isConstant ? tf.clone(scale) : primitives().dotRows(dy, owner, rows, places, scale.shape[1]),
      ];
    },
  );
}

/** [pairs, heads]: the dot product of rows `a[aIds[i]]` and `b[bIds[i]]`, within each head's columns. */
export function dotRows(
  a: tf.Tensor2D,
  aIds: Int32Array,
  b: tf.Tensor2D,
  bIds: Int32Array,
  heads = 1,
): tf.Tensor2D {
  const [aRows, aPlaces] = checked(a, aIds);
  const [bRows, bPlaces] = checked(b, bIds);
  return differentiable(
    [aRows, bRows],
    () => ({ value: primitives().dotRows(aRows, aPlaces, bRows, bPlaces, heads) }),
    (dy, [aRows, bRows]) => [
      scatter(bRows, bPlaces, aPlaces, aRows.shape[0], dy),
      scatter(aRows, aPlaces, bPlaces, bRows.shape[0], dy),
    ],
  );
}

/** [runs, width]: each column's maximum over the rows `offsets[i] .. offsets[i + 1]`; zero where there are none. */
export function maxOfRuns(x: tf.Tensor2D, offsets: Int32Array): tf.Tensor2D {
  return differentiable(
    [x],
    () => {
      const value = primitives().maxBags(x, { offsets, ids: range(x.shape[0]) });
      return { value, saved: [value] };
    },
    (dy, [x], [maxima]) => {
      const { gather } = primitives();
      const owner = owners(offsets);
      return [tf.mul(gather(dy, owner), tf.equal(x, gather(maxima, owner)))];
    },
  );
}

/** Each column's softmax over the rows `offsets[i] .. offsets[i + 1]`. With `sumBags`, this is attention. */
export function softmaxOfRuns(scores: tf.Tensor2D, offsets: Int32Array): tf.Tensor2D {
  return differentiable(
    [scores],
    () => {
      const value = primitives().softmaxOfRuns(scores, offsets);
      return { value, saved: [value] };
    },
    (dy, _inputs, [shares]) => [primitives().softmaxOfRuns(shares, offsets, dy)],
  );
}
