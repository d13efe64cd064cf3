import * as tf from '@tensorflow/tfjs-core';
import { tableByRows } from '../runtime/by-rows';
import { dense } from '../runtime/ops/layers';
import type { CellWeights } from '../runtime/ops/recurrent';
import type { StoredTensor } from './checkpoint';
import { dequantise } from './quantise';
import { Random } from './random';

/** Fills one row of a new parameter. It is given zeros. */
export type Initialiser = (row: Float32Array, index: number, random: Random) => void;

export const zeros: Initialiser = () => {};
export const constant =
  (value: number): Initialiser =>
  (row) =>
    row.fill(value);
export const diagonal =
  (value = 1): Initialiser =>
  (row, index) =>
    (row[index] = value);
export const column =
  (values: readonly number[]): Initialiser =>
  (row, index) =>
    row.fill(values[index]);
export const uniform =
  (deviation: number): Initialiser =>
  (row, _index, random) => {
    for (let i = 0; i < row.length; i++) row[i] = (2 * random.uniform() - 1) * Math.sqrt(3) * deviation;
  };

/** Parameters of one kind learn at one pace, which the recipe sets. */
export type Kind = 'pieces' | 'pieceWeights' | 'residuals' | 'projections' | 'scalars' | 'other';

export interface Options {
  kind?: Kind;
  /** By default, random with the scale that keeps a signal's variance. */
  start?: Initialiser;
}

export type Layer = (x: tf.Tensor2D) => tf.Tensor2D;

/** A network's variables by name. Each takes its values from the checkpoint where that has them. */
export class Parameters {
  readonly kinds = new Map<tf.Variable, Kind>();
  private readonly made = new Map<string, { variable: tf.Variable; keys?: readonly string[] }>();
  private readonly random = new Random();

  constructor(private stored: ReadonlyMap<string, StoredTensor> = new Map()) {}

  /** With keys for `rows`, each keeps its stored row wherever that stood, and new keys get new rows. */
  matrix(name: string, rows: number | readonly string[], width: number, options: Options = {}): tf.Tensor2D {
    const [count, keys] = typeof rows === 'number' ? [rows] : [rows.length, rows];
    const { start = uniform(count ** -0.5), kind = 'other' } = options;
    const stored = this.stored.get(name);
    const keep = (make: () => tf.Tensor2D): tf.Tensor2D => {
      const variable = tf.tidy(() => tf.variable(make()));
      this.kinds.set(variable, kind);
      this.made.set(name, { variable, keys });
      return variable;
    };
    const table = stored?.keys === keys && stored?.quantised;
    if (table && table.bytes.length === count * width)
      return keep(() => tableByRows([count, width], (some, first) => dequantise(table, some, first)));
    let values = stored?.values();
    if (!values || stored?.keys !== keys) {
      const [old, places] = [values, new Map(stored?.keys?.map((key, place) => [key, place]))];
      values = new Float32Array(count * width);
      for (let index = 0; index < count; index++) {
        const place = keys && places.get(keys[index]);
        if (old && place !== undefined)
          values.set(old.subarray(place * width, (place + 1) * width), index * width);
        else start(values.subarray(index * width, (index + 1) * width), index, this.random);
      }
    }
    return keep(() => tf.tensor2d(values, [count, width]));
  }

  /** x W + b. */
  layer(name: string, inputs: number, outputs: number, options: Options = {}): Layer {
    const weights = this.matrix(name, inputs, outputs, options);
    const bias = this.matrix(`${name}.bias`, 1, outputs, { kind: options.kind, start: zeros });
    return (x) => dense(x, weights, tf.reshape(bias, [outputs]));
  }

  /** An LSTM has four gates and a GRU three. `gain` makes up for inputs that are far below one. */
  cell(name: string, gates: 3 | 4, inputs: number, hidden: number, gain = 1): () => CellWeights {
    const input = this.matrix(`${name}.input`, inputs, gates * hidden, {
      start: uniform(gain * inputs ** -0.5),
    });
    const recurrent = this.matrix(`${name}.recurrent`, hidden, gates * hidden, {
      start: uniform((3 * hidden) ** -0.5),
    });
    const bias = this.matrix(`${name}.bias`, 1, gates * hidden, { start: zeros });
    return () => ({ input, recurrent, bias: tf.reshape(bias, [-1]) });
  }

  /** Lets go of the checkpoint, once every variable has been made. */
  seal(): void {
    this.stored = new Map();
  }

  async export(): Promise<[string, StoredTensor][]> {
    const entries: [string, StoredTensor][] = [];
    for (const [name, { variable, keys }] of this.made) {
      const values = await variable.data<'float32'>();
      entries.push([name, { shape: variable.shape, values: () => values, keys }]);
    }
    return entries;
  }

  dispose(): void {
    tf.dispose([...this.kinds.keys()]);
  }
}
