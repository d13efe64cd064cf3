import * as tf from '@tensorflow/tfjs-core';
import { type Bags, invert, longestBag, longestFirst } from '../bags';
import { ADAM, type AdamUpdate, differentiable, type Primitives, type Recurrence } from '../primitives';
import { Gates, MAX_HIDDEN, Reduction } from './codes';
import type { KernelArguments, KernelName } from './device';
import type { Heap } from './heap';
import { reduce } from './launch';

type Argument = number | boolean | tf.Tensor | Int32Array | undefined;

export class HeapPrimitives implements Primitives {
  constructor(private readonly heap: Heap) {}

  /** Passes tensors by their address, and lends the device the arrays. It overwrites `args`. */
  private run<Name extends KernelName>(
    kernel: Name,
    args: Record<keyof KernelArguments<Name>, Argument>,
  ): void {
    const { heap } = this;
    heap.briefly(() => {
      const values: Record<string, Argument> = args;
      for (const name in values) {
        const value = values[name];
        if (typeof value === 'number' || typeof value === 'boolean') values[name] = Number(value);
        else values[name] = value instanceof Int32Array ? heap.lend(value) : heap.address(value);
      }
      heap.device.run(kernel, args as KernelArguments<Name>);
    });
  }

  private bag(
    op: Reduction,
    table: tf.Tensor2D,
    ids: Int32Array,
    offsets?: Int32Array,
    weights?: tf.Tensor2D,
    order?: Int32Array,
  ): tf.Tensor2D {
    const [count, width, heads] = [
      offsets ? offsets.length - 1 : ids.length,
      table.shape[1],
      weights?.shape[1] ?? 1,
    ];
    const fits = table.rank === 2 && width % heads === 0 && (!weights || weights.shape[0] === ids.length);
    tf.util.assert(fits, () => `${ids.length} rows of [${table.shape}] with weights [${weights?.shape}].`);
    const out = this.heap.empty([count, width]);
    const [entries, longest] = [ids.length, offsets ? longestBag(offsets) : 1];
    this.run('bag', { op, out, table, offsets, ids, weights, order, count, width, heads, entries, longest });
    return out;
  }

  gather = (table: tf.Tensor2D, ids: Int32Array): tf.Tensor2D => this.bag(Reduction.Sum, table, ids);

  sumBags = (
    table: tf.Tensor2D,
    { offsets, ids }: Bags,
    weights?: tf.Tensor2D,
    order?: Int32Array,
  ): tf.Tensor2D => this.bag(Reduction.Sum, table, ids, offsets, weights, order);

  maxBags = (table: tf.Tensor2D, { offsets, ids }: Bags): tf.Tensor2D =>
    this.bag(Reduction.Max, table, ids, offsets);

  dotRows(a: tf.Tensor2D, aIds: Int32Array, b: tf.Tensor2D, bIds: Int32Array, heads: number): tf.Tensor2D {
    const [count, width] = [aIds.length, a.shape[1]];
    const fits = bIds.length === count && b.shape[1] === width && width % heads === 0;
    tf.util.assert(fits, () => `${count} rows of [${a.shape}] against ${bIds.length} of [${b.shape}].`);
    const out = this.heap.empty([count, heads]);
    this.run('dotRows', { out, a, aIds, b, bIds, count, width, heads });
    return out;
  }

  softmaxOfRuns(x: tf.Tensor2D, offsets: Int32Array, dy?: tf.Tensor2D): tf.Tensor2D {
    const [[rows, width], count] = [x.shape, offsets.length - 1];
    tf.util.assert(offsets[0] === 0 && offsets[count] === rows, () => `Runs that do not cover [${x.shape}].`);
    const out = this.heap.empty(x.shape);
    this.run('softmaxOfRuns', { out, x, dy, offsets, count, width, rows });
    return out;
  }

  softmaxWithout(x: tf.Tensor2D, skipped: Int32Array): [tf.Tensor2D, tf.Tensor2D] {
    const [rows, columns] = x.shape;
    const [out, logSums] = [this.heap.empty(x.shape), this.heap.empty([rows, 1])];
    this.run('softmax', { out, logSums, x, skipped, rows, columns });
    return [out, logSums];
  }

  drop<T extends tf.Tensor>(x: T, rate: number, seed: number): T {
    const out = this.heap.empty<T>(x.shape);
    this.run('drop', { out, x, count: x.size, rate, seed: seed | 0 });
    return out;
  }

  recur(
    { kind, sequences, reverse }: Recurrence,
    projected: tf.Tensor2D,
    recurrent: tf.Tensor2D,
    initial: tf.Tensor2D,
  ): tf.Tensor2D {
    const { offsets, ids } = sequences;
    const [gates, hidden, count] = [Gates[kind], recurrent.shape[0], offsets.length - 1];
    tf.util.assert(hidden <= MAX_HIDDEN, () => `A recurrent layer has at most ${MAX_HIDDEN} units.`);
    tf.util.assertShapesMatch(
      [projected.shape[1], recurrent.shape[1], ...initial.shape],
      [gates * hidden, gates * hidden, count, hidden],
      kind,
    );
    const layout = { gates, hidden, count, reverse, offsets, order: longestFirst(offsets) };
    const perEntry = (vectors: number): tf.Tensor2D => this.heap.empty([ids.length, vectors * hidden]);
    return differentiable(
      [projected, recurrent, initial],
      () => {
        const [states, activations, memory, previous] = [1, gates, 1, 1].map(perEntry);
        this.run('recur', {
          ...layout,
          activations,
          memory,
          previous,
          ids,
          projected,
          recurrent,
          initial,
          states,
        });
        return { value: states, saved: [activations, memory, previous] };
      },
      (dStates, [projected, recurrent], [activations, memory, previous]) => {
        const dFed = kind === 'lstm' ? activations : perEntry(gates);
        const [transposed, dInitial] = [tf.transpose(recurrent), this.heap.empty([count, hidden])];
        this.run('recurBack', {
          ...layout,
          activations,
          memory,
          previous,
          transposed,
          dStates,
          dFed,
          dInitial,
        });
        return [
          this.sumBags(activations, invert(ids, projected.shape[0])),
          tf.matMul(previous, dFed, true),
          dInitial,
        ];
      },
    );
  }

  /** The address of the sum of all the squares, borrowed. It stays on the device, so no step waits for it. */
  private squaredNorm(tensors: tf.Tensor[]): number {
    const { heap } = this;
    const parts = tensors.map(({ size }) => heap.device.parts(1, size));
    const total = parts.reduce((sum, count) => sum + count);
    const [partial, norm] = [heap.borrow(total), heap.borrow(1)];
    const whole = { scale: 1, outer: 1, inner: 1 };
    let out = partial;
    tensors.forEach((x, i) => {
      this.run('reduce', { ...whole, op: Reduction.SumOfSquares, out, x, length: x.size, parts: parts[i] });
      out += parts[i];
    });
    reduce(heap, { ...whole, op: Reduction.Sum, out: norm, x: partial, length: total });
    return norm;
  }

  adam(updates: readonly AdamUpdate[], clipNorm: number): void {
    this.heap.briefly(() => {
      const squaredNorm = this.squaredNorm(updates.map(({ gradient }) => gradient));
      for (const { rows, ...update } of updates) {
        const { weights, gradient } = update;
        // The kernel writes in place, which a clone of the variable must not see.
        if (this.heap.refCount(weights.dataId) > 1) weights.assign(tf.mul(weights, 1));
        const count = rows?.length ?? 1;
        this.run('adam', {
          ...update,
          ...ADAM,
          rows,
          count,
          width: gradient.size / count,
          squaredNorm,
          clipNorm,
        });
      }
    });
  }
}
