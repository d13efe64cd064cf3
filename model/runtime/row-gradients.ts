// A step reads few rows of a large table. Their gradient bypasses the tape, which would make it dense.
import * as tf from '@tensorflow/tfjs-core';
import { distinct } from './bags';
import { differentiable, primitives } from './primitives';

export interface RowGradient {
  rows: Int32Array;
  gradient: tf.Tensor2D;
}

interface Recording {
  /** Stands on the tape in place of the tables. */
  anchor: tf.Tensor2D;
  tables: Map<tf.Tensor, RowGradient[]>;
}

let recording: Recording | undefined;

/** The rows that `ids` name, once each, with the ids renumbered, if `table` is being trained. Else both as given. */
export function rowsInUse(table: tf.Tensor2D, ids: Int32Array): [tf.Tensor2D, Int32Array] {
  const found = recording?.tables.get(table);
  if (!recording || !found) return [table, ids];
  const { values, places } = distinct(ids, table.shape[0]);
  const rows = differentiable(
    [recording.anchor],
    () => ({ value: primitives().gather(table, values) }),
    (dy, [anchor]) => {
      found.push({ rows: values, gradient: tf.keep(tf.clone(dy)) });
      return [tf.clone(anchor)];
    },
  );
  return [rows, places];
}

export interface Gradients {
  loss: tf.Scalar;
  /** For each variable: its gradient from operations that read all of it, and from those that read rows. */
  parts: { whole?: tf.Tensor; byRow: RowGradient[] }[];
}

/** Call it inside `tf.tidy`, which then owns all that it returns. */
export function gradientsOf(loss: () => tf.Scalar, variables: readonly tf.Variable[]): Gradients {
  const anchor = tf.zeros<tf.Rank.R2>([1, 1]);
  const tables = new Map(variables.map((variable): [tf.Tensor, RowGradient[]] => [variable, []]));
  recording = { anchor, tables };
  try {
    const { value, grads } = tf.engine().gradients(loss, [...variables, anchor]);
    const parts = [...tables.values()].map((found, i) => ({
      whole: grads[i],
      byRow: found.map(({ rows, gradient }) => ({ rows, gradient: tf.clone(gradient) })),
    }));
    return { loss: value, parts };
  } finally {
    recording = undefined;
    for (const found of tables.values()) for (const { gradient } of found) gradient.dispose();
  }
}
