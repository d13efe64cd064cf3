// The textual context encoder: a BiLSTM for each role turns each context into its vector d (section 3.1.2).
import * as tf from '@tensorflow/tfjs-core';
import { type Bags, packBags } from '../runtime/bags';
import { lastStates, lstm } from '../runtime/ops/recurrent';
import type { Noise } from '../training/noise';
import { type Layer, type Parameters, zeros } from '../training/parameters';
import { type AutoCiteConfig, byRole, type Role } from './config';
import type { Passage } from './passages';
import type { Pooling } from './pooling';

/** Gives the states of each direction, [entries, hidden]. */
export type BiLstm = (table: tf.Tensor2D, sequences: Bags) => [forward: tf.Tensor2D, backward: tf.Tensor2D];

export function biLstm(
  parameters: Parameters,
  name: string,
  inputs: number,
  hidden: number,
  gain: number,
): BiLstm {
  const [forward, backward] = ['forward', 'backward'].map((direction) =>
    parameters.cell(`${name}.${direction}`, 4, inputs, hidden, gain),
  );
  return (table, sequences) => [
    lstm(table, sequences, forward()),
    lstm(table, sequences, backward(), { reverse: true }),
  ];
}

export class ContextEncoder {
  private readonly readers: { read: BiLstm; widen?: Layer }[];

  constructor(
    parameters: Parameters,
    { width, readerWidth, contextRoles }: AutoCiteConfig,
    private readonly pieces: tf.Tensor2D,
    private readonly pooling?: Pooling,
  ) {
    this.readers = byRole(contextRoles, (role) => ({
      read: biLstm(parameters, `contexts.${role}`, width, readerWidth, pooling ? 8 : 1),
      // It starts at zero, so the BiLSTM adds to the pooled words only what it has learnt.
      widen:
        pooling &&
        parameters.layer(`contexts.${role}.widen`, 2 * readerWidth, width, {
          kind: 'projections',
          start: zeros,
        }),
    }));
  }

  /** [passages, d] */
  encode(passages: readonly Passage[], role: Role, noise: Noise): tf.Tensor2D {
    const { read, widen } = this.readers[role];
    const windows = packBags(passages.map(({ window }) => window));
    const [forward, backward] = read(this.pieces, windows);
    const states = tf.concat(
      [lastStates(forward, windows), lastStates(backward, windows, { reverse: true })],
      1,
    );
    if (!this.pooling || !widen) return states;
    return tf.add(
      this.pooling.pool(
        passages.map(({ parts }) => parts),
        role,
        noise,
      ),
      widen(states),
    );
  }
}
