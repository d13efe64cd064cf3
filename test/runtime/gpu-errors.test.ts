import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { startBackend } from '../../model/runtime/backend';
import type { Heap } from '../../model/runtime/heap/heap';
import { lookup } from '../../model/runtime/ops/rows';
import { GpuError } from '../../model/runtime/packages';
import { lacks, packages } from './backends';

describe.skipIf(lacks('webgpu'))('webgpu', () => {
  beforeAll(async () => void (await startBackend('webgpu', { packages })));

  test('a tensor too large for the GPU is an error, and the rest survive', async () => {
    const small = tf.tensor([1, 2]);
    expect(() => tf.fill([2 ** 31], 0)).toThrow(GpuError);
    tf.fill([2 ** 23], 0).dispose();
    expect([...(await tf.add(small, 1).data())]).toEqual([2, 3]);
  });

  test('kernels keep their own ids, however many are sent before anything is read', async () => {
    const table = tf.tensor2d([...Array(24).keys()], [24, 1]);
    const lookUp = (row: number, count: number) => tf.mean(lookup(table, new Int32Array(count).fill(row)));
    const means = Array.from({ length: 24 }, (_, row) => lookUp(row, row % 8 ? 2 ** 18 : 2 ** 21));
    expect(await Promise.all(means.map(async (mean) => (await mean.data())[0]))).toEqual([...means.keys()]);
  });

  test('after a validation error no tensor can be read, so none reads as zeros', async () => {
    const beyondTheHeap = 2 ** 31;
    await expect((tf.backend() as Heap).device.read(beyondTheHeap, 4)).rejects.toThrow(
      /^The GPU failed: [^\n]+$/,
    );
    await expect(tf.add(1, 1).data()).rejects.toThrow(GpuError);
  });
});
