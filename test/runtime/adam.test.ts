import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { Adam } from '../../model/runtime/adam';
import { NO_ROW, packBags } from '../../model/runtime/bags';
import { lookup, sumBags } from '../../model/runtime/ops/rows';
import { runTrial, type Trial } from '../../model/runtime/trial';
import { BACKENDS, expectClose, startReference } from './backends';
import { values } from './cases';

const SHAPE: [number, number] = [6, 5];
const RATE = 0.1;
const table = () => tf.variable(tf.tensor2d(values(SHAPE, 1), SHAPE));
const energy = (...parts: tf.Tensor[]) => tf.sum<tf.Scalar>(tf.square(tf.concat(parts)));
const ids = (...list: number[]) => Int32Array.from(list);

/** Adam written out, on the loss that is each row's sum of squares times that row's count. */
function byHand(counts: number[][], clipNorm: number, l2: number) {
  const weights = [...values(SHAPE, 1)];
  const [mean, variance] = [weights.map(() => 0), weights.map(() => 0)];
  counts.forEach((count, step) => {
    const uses = (i: number) => count[Math.floor(i / SHAPE[1])];
    const gradient = weights.map((weight, i) => 2 * weight * uses(i));
    const scale = Math.min(1, clipNorm / Math.hypot(...gradient));
    weights.forEach((weight, i) => {
      if (uses(i) === 0) return;
      const slope = gradient[i] * scale + l2 * weight;
      mean[i] = 0.9 * mean[i] + 0.1 * slope;
      variance[i] = 0.999 * variance[i] + 0.001 * slope ** 2;
      weights[i] -=
        (RATE * mean[i]) / (1 - 0.9 ** (step + 1)) / Math.sqrt(variance[i] / (1 - 0.999 ** (step + 1)));
    });
  });
  return weights;
}

let expected: Trial;
beforeAll(async () => {
  await BACKENDS[0].start();
  expected = await runTrial();
});

for (const { name, skip, start } of [...BACKENDS, { name: 'cpu', skip: false, start: startReference }])
  describe.skipIf(skip)(name, () => {
    beforeAll(async () => void (await start()));

    test('Adam clips, decays, and moves only the rows that a step read', async () => {
      const weights = table();
      const adam = new Adam([weights], { clipNorm: 6, l2: () => 0.3, pace: () => 2 });
      const losses = [
        () => energy(lookup(weights, ids(4, 1, 4, 4))),
        () => energy(lookup(weights, ids(NO_ROW, 1, 2)), sumBags(weights, packBags([[2], [5]]))),
        () => energy(weights, lookup(weights, ids(3))),
        () => energy(lookup(weights, ids(0))),
      ];
      for (const loss of losses) adam.step(loss, RATE / 2).dispose();
      const counts = [
        [0, 1, 0, 0, 3, 0],
        [0, 1, 2, 0, 0, 1],
        [1, 1, 1, 2, 1, 1],
        [1, 0, 0, 0, 0, 0],
      ];
      expectClose(await weights.data(), byHand(counts, 6, 0.3));
    });

    test('a step leaves a snapshot of the weights alone, and no tensor behind', async () => {
      const weights = table();
      const adam = new Adam([weights]);
      const snapshot = tf.clone(weights);
      const before = tf.memory().numTensors;
      adam.step(() => energy(lookup(weights, ids(0, 0))), RATE).dispose();
      expect(tf.memory().numTensors).toBe(before);
      expect(await snapshot.data()).toEqual(values(SHAPE, 1));
      expect(await weights.data()).not.toEqual(values(SHAPE, 1));
    });

    test('a gradient that is not finite changes nothing', async () => {
      const weights = table();
      new Adam([weights]).step(() => energy(tf.mul(weights, 1e30)), RATE);
      expect(await weights.data()).toEqual(values(SHAPE, 1));
    });

    test('a row that the table lacks is an error', () => {
      expect(() => lookup(table(), ids(6))).toThrow('Row 6 of a table of 6.');
    });

    if (name !== 'cpu')
      test('an encoder and decoder learn as they do on one thread', async () => {
        const { losses } = await runTrial();
        expect(losses.at(-1)).toBeLessThan(losses[0] - 0.3);
        if (name.startsWith('wasm')) expect(losses).toEqual(expected.losses);
        else expectClose(losses, expected.losses);
      });
  });
