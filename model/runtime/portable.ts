// The primitives in plain TensorFlow.js operations. They serve the `tensorflow` backend, and on `cpu` they
// are the reference that the kernels are tested against.
import * as tf from '@tensorflow/tfjs-core';
import { type Bags, invert, longestBag, longestFirst, NO_ROW, owners, pick, range } from './bags';
import { ADAM, type AdamUpdate, type CellKind, type Primitives } from './primitives';

const integers = (values: Int32Array): tf.Tensor1D => tf.tensor1d(values, 'int32');

function gather(table: tf.Tensor2D, ids: Int32Array): tf.Tensor2D {
  if (ids.length === 0 || table.shape[0] === 0) return tf.zeros([ids.length, table.shape[1]]);
  const rows = tf.gather(table, integers(ids.map((id) => Math.max(id, 0))));
  if (!ids.includes(NO_ROW)) return rows;
  return tf.mul(
    rows,
    tf.tensor2d(
      Float32Array.from(ids, (id) => Number(id !== NO_ROW)),
      [ids.length, 1],
    ),
  );
}

function sumBags(
  table: tf.Tensor2D,
  { offsets, ids }: Bags,
  weights?: tf.Tensor2D,
  order?: Int32Array,
): tf.Tensor2D {
  if (order) return sumBags(table, { offsets, ids: pick(ids, order) }, weights && gather(weights, order));
  const [count, width] = [offsets.length - 1, table.shape[1]];
  if (ids.length === 0) return tf.zeros([count, width]);
  let rows = gather(table, ids);
  if (weights) {
    const byHead = tf.mul(tf.reshape(rows, [weights.size, -1]), tf.reshape(weights, [weights.size, 1]));
    rows = tf.reshape(byHead, rows.shape);
  }
  return tf.unsortedSegmentSum(rows, integers(owners(offsets)), count);
}

function maxBags(table: tf.Tensor2D, { offsets, ids }: Bags): tf.Tensor2D {
  const count = offsets.length - 1;
  const longest = longestBag(offsets) || 1;
  const padded = range(count * longest).map((slot) => {
    const bag = Math.floor(slot / longest);
    const entry = Math.min(offsets[bag] + (slot % longest), offsets[bag + 1] - 1);
    return entry < offsets[bag] ? NO_ROW : ids[entry];
  });
  return tf.max(tf.reshape(gather(table, padded), [count, longest, table.shape[1]]), 1);
}

/** `gather` on the tape. */
function tapedGather(table: tf.Tensor2D, ids: Int32Array): tf.Tensor2D {
  const gradFunc = (dy: tf.Tensor): tf.Tensor => sumBags(dy as tf.Tensor2D, invert(ids, table.shape[0]));
  return tf.customGrad(() => ({ value: gather(table, ids), gradFunc }))(table) as tf.Tensor2D;
}

type Cell = (input: tf.Tensor, fed: tf.Tensor, state: tf.Tensor, memory: tf.Tensor) => tf.Tensor[];

const CELLS: Record<CellKind, Cell> = {
  lstm(input, fed, _state, memory) {
    const [admit, keep, fresh, show] = tf.split(tf.add(input, fed), 4, 1);
    const next = tf.add(tf.mul(tf.sigmoid(keep), memory), tf.mul(tf.sigmoid(admit), tf.tanh(fresh)));
    return [tf.mul(tf.sigmoid(show), tf.tanh(next)), next];
  },
  gru(input, fed, state, memory) {
    const [x, h] = [tf.split(input, 3, 1), tf.split(fed, 3, 1)];
    const [reset, keep] = [0, 1].map((gate) => tf.sigmoid(tf.add(x[gate], h[gate])));
    const fresh = tf.tanh(tf.add(x[2], tf.mul(reset, h[2])));
    return [tf.add(fresh, tf.mul(keep, tf.sub(state, fresh))), memory];
  },
};

const recur: Primitives['recur'] = (
  { kind, sequences: { offsets, ids }, reverse },
  projected,
  recurrent,
  initial,
) => {
  if (ids.length === 0) return tf.zeros([0, recurrent.shape[0]]);
  // Longest first, so that the sequences still running at any step are a prefix.
  const order = longestFirst(offsets);
  const entries: number[] = [];
  const running: number[] = [];
  for (let step = 0; entries.length < ids.length; step++) {
    const active = order.filter((sequence) => offsets[sequence] + step < offsets[sequence + 1]);
    for (const sequence of active)
      entries.push(reverse ? offsets[sequence + 1] - 1 - step : offsets[sequence] + step);
    running.push(active.length);
  }
  const inputs = tapedGather(
    projected,
    Int32Array.from(entries, (entry) => ids[entry]),
  );
  let state: tf.Tensor = tapedGather(initial, order);
  let memory: tf.Tensor = tf.zeros(state.shape);
  const states = tf.split(inputs, running).map((input) => {
    [state, memory] = [state, memory].map((rows) => tf.slice(rows, 0, input.shape[0]));
    [state, memory] = CELLS[kind](input, tf.matMul(state, recurrent), state, memory);
    return state as tf.Tensor2D;
  });
  return tapedGather(tf.concat(states), invert(Int32Array.from(entries), ids.length).ids);
};

function update({ weights, mean, variance, gradient, rows, rate, l2 }: AdamUpdate, scale: number): void {
  const current = (all: tf.Variable): tf.Tensor =>
    rows ? gather(all as tf.Tensor as tf.Tensor2D, rows) : all;
  const shift = (all: tf.Variable, change: tf.Tensor): void =>
    all.assign(tf.add(all, rows ? tf.unsortedSegmentSum(change, integers(rows), all.shape[0]) : change));
  const slope = tf.add(tf.mul(gradient, scale), tf.mul(current(weights), l2));
  shift(mean, tf.mul(tf.sub(slope, current(mean)), 1 - ADAM.meanDecay));
  shift(variance, tf.mul(tf.sub(tf.square(slope), current(variance)), 1 - ADAM.varianceDecay));
  shift(weights, tf.div(tf.mul(current(mean), -rate), tf.add(tf.sqrt(current(variance)), ADAM.epsilon)));
}

/** Uniform in [0, 1). The kernels use the same hash. */
function noise(index: number, seed: number): number {
  let bits = (Math.imul(index, 0x9e3779b1) + Math.imul(seed, 0x632be5ab)) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits >>> 8) / 2 ** 24;
}

export const portablePrimitives: Primitives = {
  gather,
  sumBags,
  maxBags,
  recur,
  dotRows(a, aIds, b, bIds, heads) {
    const products = tf.mul(gather(a, aIds), gather(b, bIds));
    return tf.sum(tf.reshape(products, [aIds.length, heads, a.shape[1] / heads]), 2);
  },
  softmaxOfRuns(x, offsets, dy) {
    const [runs, owner] = [{ offsets, ids: range(x.shape[0]) }, owners(offsets)];
    if (dy) return tf.mul(x, tf.sub(dy, gather(sumBags(tf.mul(dy, x), runs), owner)));
    const odds = tf.exp(tf.sub<tf.Tensor2D>(x, gather(maxBags(x, runs), owner)));
    return tf.div(odds, gather(sumBags(odds, runs), owner));
  },
  softmaxWithout(logits, skipped) {
    const columns = tf.range(0, logits.shape[1], 1, 'int32');
    const isSkipped = tf.cast(tf.equal(tf.expandDims(integers(skipped), 1), columns), 'float32');
    const kept = tf.sub(logits, tf.mul(isSkipped, 1e30));
    const logSum = tf.logSumExp<tf.Tensor2D>(kept, 1, true);
    return [tf.exp(tf.sub<tf.Tensor2D>(kept, logSum)), logSum];
  },
  drop(x, rate, seed) {
    const mask = new Float32Array(x.size).map((_, i) =>
      noise(i, seed) < Math.fround(rate) ? 0 : 1 / (1 - rate),
    );
    return tf.mul(x, tf.tensor(mask, x.shape));
  },
  adam(updates, clipNorm) {
    const norm = Math.sqrt(tf.addN(updates.map(({ gradient }) => tf.sum(tf.square(gradient)))).dataSync()[0]);
    if (Number.isFinite(norm))
      for (const one of updates) tf.tidy(() => update(one, Math.min(1, clipNorm / norm)));
  },
};
