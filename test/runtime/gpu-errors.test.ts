import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { startBackend } from '../../model/runtime/backend';
import type { Heap } from '../../model/runtime/heap/heap';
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

  test('after a validation error no tensor can be read, so none reads as zeros', async () => {
    const beyondTheHeap = 2 ** 31;
    await expect((tf.backend() as Heap).device.read(beyondTheHeap, 4)).rejects.toThrow(
      /^The GPU failed: [^\n]+$/,
    );
    await expect(tf.add(1, 1).data()).rejects.toThrow(GpuError);
  });
});
