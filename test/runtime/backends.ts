import '@tensorflow/tfjs-backend-cpu';
import * as tf from '@tensorflow/tfjs-core';
import { expect } from 'vitest';
import { startBackend } from '../../model/runtime/backend';
import { registerGradients } from '../../model/runtime/gradients';
import { locatePackage } from '../../model/runtime/packages';

/** The GPU backends are tested where this names a folder whose node_modules holds their packages. */
export const packages = process.env.AUTOCITE_TEST_PACKAGES;
export const lacks = (name: 'webgpu' | 'tensorflow') => !packages || !locatePackage(name, packages);

export const BACKENDS = [
  { name: 'wasm', skip: false, start: () => startBackend('wasm', { threads: 1 }) },
  { name: 'wasm on three threads', skip: false, start: () => startBackend('wasm', { threads: 3 }) },
  { name: 'webgpu', skip: lacks('webgpu'), start: () => startBackend('webgpu', { packages }) },
  { name: 'tensorflow', skip: lacks('tensorflow'), start: () => startBackend('tensorflow', { packages }) },
];

/** TensorFlow.js's own plain JavaScript backend. */
export async function startReference() {
  tf.env().set('PROD', true);
  registerGradients();
  await tf.setBackend('cpu');
}

export function expectClose(
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  what = '',
  tolerance = 1e-4,
) {
  expect(actual.length, what).toBe(expected.length);
  let worst = 0;
  for (let i = 0; i < actual.length; i++)
    worst = Math.max(worst, Math.abs(actual[i] - expected[i]) / (1 + Math.abs(expected[i])));
  expect(worst, what).toBeLessThan(tolerance);
}
