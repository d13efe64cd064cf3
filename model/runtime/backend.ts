import * as tf from '@tensorflow/tfjs-core';
import { registerGradients } from './gradients';

export type BackendName = 'wasm' | 'webgpu' | 'tensorflow' | 'cpu';

export interface BackendOptions {
  threads?: number;
}

export async function startBackend(
  _name: BackendName = 'wasm',
  _options: BackendOptions = {},
): Promise<string> {
  registerGradients();
  await import('@tensorflow/tfjs-backend-cpu');
  await tf.setBackend('cpu');
  return 'cpu';
}
