// Recurrent layers over whole sequences of any lengths. Each distinct input row is projected once, so pass the
// word table itself, with word ids as the sequences.
import * as tf from '@tensorflow/tfjs-core';
import { type Bags, checkIds, distinct, NO_ROW } from '../bags';
import { type CellKind, primitives } from '../primitives';
import { dense } from './layers';
import { lookup } from './rows';

/** Columns hold the gates in PyTorch's order: input, forget, cell, output; or reset, update, new. */
export interface CellWeights {
  /** [input width, gates * hidden] */
  input: tf.Tensor2D;
  /** [hidden, gates * hidden] */
  recurrent: tf.Tensor2D;
  /** [gates * hidden] */
  bias: tf.Tensor1D;
}

export interface RunOptions {
  /** Reads each sequence from its end. The states still come in the order of the ids. */
  reverse?: boolean;
  /** [sequences, hidden]. Zeros by default. */
  initial?: tf.Tensor2D;
}

function run(
  kind: CellKind,
  table: tf.Tensor2D,
  { offsets, ids }: Bags,
  cell: CellWeights,
  options: RunOptions,
): tf.Tensor2D {
  return tf.tidy(() => {
    const {
      reverse = false,
      initial = tf.fill<tf.Rank.R2>([offsets.length - 1, cell.recurrent.shape[0]], 0),
    } = options;
    checkIds(ids, table.shape[0]);
    const { values, places } = distinct(ids, table.shape[0]);
    const projected = dense(lookup(table, values), cell.input, cell.bias);
    return primitives().recur(
      { kind, sequences: { offsets, ids: places }, reverse },
      projected,
      cell.recurrent,
      initial,
    );
  });
}

/** [entries, hidden]: the state after each entry of `sequences`, whose ids name rows of `table`. */
export function lstm(
  table: tf.Tensor2D,
  sequences: Bags,
  cell: CellWeights,
  options: RunOptions = {},
): tf.Tensor2D {
  return run('lstm', table, sequences, cell, options);
}

/** As `lstm`. One step of beam search is a sequence of one entry for each beam, with `initial`. */
export function gru(
  table: tf.Tensor2D,
  sequences: Bags,
  cell: CellWeights,
  options: RunOptions = {},
): tf.Tensor2D {
  return run('gru', table, sequences, cell, options);
}

/** [sequences, hidden]: the state that each sequence ends in; zeros for an empty one. */
export function lastStates(
  states: tf.Tensor2D,
  { offsets }: Bags,
  { reverse }: RunOptions = {},
): tf.Tensor2D {
  const last = (end: number, i: number): number =>
    end === offsets[i] ? NO_ROW : reverse ? offsets[i] : end - 1;
  return lookup(states, offsets.subarray(1).map(last));
}
