import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { BACKENDS, expectClose, startReference } from './backends';
import { evaluate, LARGE, measureSlope, SMALL, values } from './cases';

const CASES = [...SMALL, ...LARGE];
const reference = new Map<string, Awaited<ReturnType<typeof evaluate>>>();

beforeAll(async () => {
  await startReference();
  for (const [name, one] of CASES) reference.set(name, await evaluate(one));
});

test.for(SMALL)('the reference gradient of %s is its slope', ([name, one]) => {
  one.shapes.forEach((shape, input) => {
    const direction = values(shape, 5);
    const predicted = direction.reduce((sum, x, i) => sum + x * reference.get(name)![input + 1].data[i], 0);
    expectClose([predicted], [measureSlope(one, input, direction)], `input ${input}`, 1e-2);
  });
});

for (const { name, skip, start } of BACKENDS)
  describe.skipIf(skip)(name, () => {
    beforeAll(async () => void (await start()));

    test.for(CASES)('%s agrees with the cpu backend, forward and gradient', async ([name, one]) => {
      const before = tf.backend().numDataIds();
      const results = await evaluate(one);
      reference.get(name)!.forEach(({ shape, data }, i) => {
        expect(results[i].shape).toEqual(shape);
        expectClose(results[i].data, data, i === 0 ? 'result' : `gradient ${i - 1}`);
      });
      expect(tf.backend().numDataIds(), 'tensors left behind').toBe(before);
    });
  });
