// Every operation, on shapes that end in the middle of a vector, a panel, a block and a workgroup.
import * as tf from '@tensorflow/tfjs-core';
import { NO_ROW, packBags } from '../../model/runtime/bags';
import { dense, dropout } from '../../model/runtime/ops/layers';
import { gru, lastStates, lstm } from '../../model/runtime/ops/recurrent';
import { dotRows, lookup, maxOfRuns, softmaxOfRuns, sumBags } from '../../model/runtime/ops/rows';
import { wordLoss } from '../../model/runtime/ops/word-loss';

export interface Case {
  shapes: number[][];
  run: (...inputs: never[]) => tf.Tensor;
}

const on = <T extends tf.Tensor = tf.Tensor2D>(
  shapes: number[][],
  run: (...inputs: T[]) => tf.Tensor,
): Case => ({ shapes, run });
const ids = (...values: number[]) => Int32Array.from(values);
const cycle = (count: number, limit: number) =>
  Int32Array.from({ length: count }, (_, i) => (i * i + 3 * i) % limit);
const positive = (x: tf.Tensor) => tf.add(tf.square(x), 0.5);
const bags = packBags([[3, 0, 3], [], [NO_ROW, 6, 1, 2, 5, 4], [2]]);
const sequences = packBags([[1, 2, 1], [], [4, NO_ROW, 0, 3, 3, 2, 1], [2], [0, 4], [3, 3, 3, 1]]);

function products(m: number, k: number, n: number, batch: number[] = []) {
  return [false, true].flatMap((ta) =>
    [false, true].map((tb): [string, Case] => [
      `matMul ${[...batch, m, k, n].join('x')}${ta ? ' aT' : ''}${tb ? ' bT' : ''}`,
      on(
        [
          [...batch, ...(ta ? [k, m] : [m, k])],
          [...batch, ...(tb ? [n, k] : [k, n])],
        ],
        (a, b) => tf.matMul(a, b, ta, tb),
      ),
    ]),
  );
}

function recurrent(hidden: number) {
  return Object.entries({ lstm, gru }).flatMap(([name, layer]) =>
    [false, true].map((reverse): [string, Case] => {
      const width = hidden * (layer === lstm ? 4 : 3);
      return [
        `${name} of ${hidden}${reverse ? ' reversed' : ''}`,
        on(
          [[5, 3], [3, width], [hidden, width], [width], [6, hidden]],
          (table, input, weights, bias, initial) => {
            const cell = {
              input,
              recurrent: tf.div<tf.Tensor2D>(weights, Math.sqrt(hidden)),
              bias: bias as never,
            };
            const states = layer(table, sequences, cell, { reverse, initial });
            return tf.concat([states, lastStates(states, sequences, { reverse })]);
          },
        ),
      ];
    }),
  );
}

const each = <T>(operations: Record<string, T>, make: (operation: T) => Case, suffix = '') =>
  Object.entries(operations).map(([name, operation]): [string, Case] => [name + suffix, make(operation)]);
const { neg, exp, square, sigmoid, tanh, softplus, relu, leakyRelu, softmax, logSoftmax } = tf;
const { add, sub, mul, log, rsqrt, sum, mean, max, logSumExp } = tf;
const pairs = { add, sub, mul, div: (a: tf.Tensor, b: tf.Tensor) => tf.div(a, positive(b)) };
const loss = (rows: number, vocabulary: number, sample?: Parameters<typeof wordLoss>[3]) =>
  on(
    [
      [rows, 3],
      [vocabulary, 3],
      [vocabulary, 1],
    ],
    (states, words, bias) =>
      tf.concat(Object.values(wordLoss(states, { words, bias }, cycle(rows, vocabulary), sample))),
  );

/** Small enough to differentiate numerically. */
export const SMALL: [string, Case][] = [
  ...each({ neg, exp, square, sigmoid, tanh, softplus, relu, leakyRelu, softmax, logSoftmax }, (f) =>
    on([[3, 7]], (x) => (f as typeof neg)(tf.mul(x, 3))),
  ),
  ...each({ log, rsqrt }, (f) => on([[13]], (x) => f(positive(x)))),
  ...each(pairs, (f) =>
    on(
      [
        [3, 5],
        [3, 5],
      ],
      f,
    ),
  ),
  ...each(
    pairs,
    (f) =>
      on(
        [
          [2, 1, 3, 1],
          [3, 1, 5],
        ],
        f,
      ),
    ' with broadcasting',
  ),
  ...[undefined, 0, 1, -1, [0, 2], [1, 2]].flatMap((axis) =>
    each(
      { sum, mean, max, logSumExp },
      (f) => on([[3, 5, 6]], (x) => f(x, axis, axis === 1)),
      ` over ${axis ?? 'all'}`,
    ),
  ),
  ...products(5, 3, 9),
  ...products(2, 7, 1, [3]),
  ...recurrent(5),
  ...Object.entries({
    'matMul of a batch by one matrix': on(
      [
        [3, 2, 5],
        [5, 3],
      ],
      (a, b) => tf.matMul(a, b),
    ),
    transpose: on([[2, 3, 5, 2]], (x) => tf.transpose(x, [2, 0, 3, 1])),
    'reshape and expandDims': on([[2, 6]], (x) => tf.expandDims(tf.reshape(x, [-1, 3]), -1)),
    tile: on([[2, 1, 3]], (x) => tf.tile(x, [2, 3, 1])),
    slice: on([[4, 5, 3]], (x) => tf.slice(x, [1, 2, 1], [2, -1, 1])),
    concat: on(
      [
        [3, 1],
        [3, 0],
        [3, 6],
      ],
      (...parts) => tf.concat(parts, -1),
    ),
    split: on([[3, 7]], (x) => tf.concat(tf.split(x, [2, 1, 4], 1).slice(1).reverse(), 1)),
    'a value used three times': on([[5]], (x) => tf.add(tf.add(x, x), tf.mul(x, x))),
    dense: on([[5, 3], [3, 11], [11]], (x, weights, bias) => dense(x, weights, bias as never)),
    dropout: on([[7, 9]], (x) => dropout(x, 0.4, 12345)),
    lookup: on([[7, 5]], (table) => lookup(table, ids(6, NO_ROW, 0, 6))),
    'lookup of nothing': on([[7, 5]], (table) => tf.concat([lookup(table, ids()), table])),
    sumBags: on([[7, 5]], (table) => sumBags(table, bags)),
    'sumBags with fixed weights': on([[7, 1]], (table) => sumBags(table, bags, Float32Array.from(bags.ids))),
    'sumBags with heads': on(
      [
        [7, 15],
        [10, 3],
      ],
      (table, weights) => sumBags(table, bags, weights),
    ),
    dotRows: on(
      [
        [4, 10],
        [7, 10],
      ],
      (a, b) => dotRows(a, cycle(10, 4), b, bags.ids, 2),
    ),
    maxOfRuns: on([[10, 5]], (x) => maxOfRuns(x, bags.offsets)),
    softmaxOfRuns: on([[10, 3]], (x) => softmaxOfRuns(x, bags.offsets)),
    wordLoss: loss(5, 11),
    'wordLoss, sampled': loss(5, 11, { ids: ids(0, 7, 2), logChances: Float32Array.of(0, -1, -2) }),
  }),
];

export const LARGE: [string, Case][] = [
  ...products(131, 259, 261),
  ...products(3, 4099, 5),
  ...recurrent(67),
  ...Object.entries({
    'a long row': on([[3, 70_001], [70_001]], (a, b) => tf.tanh(tf.mul(a, b))),
    'long sums': on([[4099, 3]], (x) => tf.add(tf.mean(x, 0), tf.max(x))),
    'long bags': on([[601, 3]], (x) => {
      const runs = packBags([[7], cycle(555, 601), [], cycle(45, 601)]);
      return tf.concat([sumBags(x, runs), maxOfRuns(x, runs.offsets)]);
    }),
    'softmaxOfRuns, long and wide': on([[601, 13]], (x) =>
      tf.mul(softmaxOfRuns(tf.mul(x, 20), ids(0, 1, 556, 556, 601)), 10),
    ),
    'one long list of ids for tables of two sizes': on(
      [
        [7, 3],
        [9, 3],
      ],
      (a, b) => {
        const rows = cycle(1031, 7);
        return tf.mul(lookup(a, rows), lookup(b, rows));
      },
    ),
    'wide heads': on(
      [
        [7, 74],
        [4, 74],
      ],
      (a, b) => sumBags(a, bags, dotRows(a, bags.ids, b, cycle(10, 4), 2)),
    ),
    'a wide softmax': on([[33, 2051]], (x) => tf.mul(tf.softmax(x), 1000)),
    'saturated activations': on([[41]], (x) =>
      tf.concat([sigmoid, tanh, softplus].map((f) => f(tf.mul(x, 500)))),
    ),
  }),
];

/** The same on every call: values in (-1, 1), none equal to another or near zero. */
export function values(shape: number[], seed: number) {
  const size = tf.util.sizeFromShape(shape);
  return new Float32Array(size).map((_, i) => {
    const share = ((i + 1) * 0.6180339887 + seed * 0.2718281828) % 1;
    return share < 0.5 ? -0.05 - 1.9 * share : 1.9 * share - 0.9;
  });
}

const weigh = (y: tf.Tensor) => tf.sum<tf.Scalar>(tf.mul(y, tf.tensor(values(y.shape, 9), y.shape)));

/** The result, then the gradient of a weighted sum of it for each input, on the current backend. */
export async function evaluate({ shapes, run }: Case) {
  const tensors = tf.tidy(() => {
    const inputs = shapes.map((shape, i) => tf.tensor(values(shape, i), shape)) as never[];
    const { grads } = tf.engine().gradients(() => weigh(run(...inputs)), inputs);
    return [run(...inputs), ...grads.map((gradient, i) => gradient ?? tf.zeros(shapes[i]))];
  });
  const results = await Promise.all(
    tensors.map(async (tensor) => ({ shape: tensor.shape, data: await tensor.data() })),
  );
  tf.dispose(tensors);
  return results;
}

/** The slope of that weighted sum along one direction of one input, by central differences. */
export function measureSlope({ shapes, run }: Case, input: number, direction: Float32Array) {
  const step = 2e-3;
  const at = (distance: number) =>
    tf.tidy(() => {
      const moved = (shape: number[], i: number) =>
        values(shape, i).map((x, j) => (i === input ? x + distance * direction[j] : x));
      return weigh(
        run(...(shapes.map((shape, i) => tf.tensor(moved(shape, i), shape)) as never[])),
      ).dataSync()[0];
    });
  return (at(step) - at(-step)) / (2 * step);
}
