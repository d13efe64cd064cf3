import { pathToFileURL } from 'node:url';
import util from 'node:util';
import * as tf from '@tensorflow/tfjs-core';
import { registerGradients } from './gradients';
import type { Device } from './heap/device';
import { Heap } from './heap/heap';
import { HeapPrimitives } from './heap/heap-primitives';
import { registerOperations } from './heap/operations';
import { type BackendName, locatePackage } from './packages';
import { WasmDevice } from './wasm/wasm-device';
import type { Dawn } from './webgpu/dawn';

export type { BackendName };

export interface BackendOptions {
  /** For `wasm`, the caller's included. Left out, the number stays as it is: one at first. */
  threads?: number;
  /** A folder whose node_modules is searched first for a GPU backend's package. */
  packages?: string;
}

function registerHeap(name: BackendName, device: Device): void {
  registerOperations(name);
  tf.registerBackend(name, () => new Heap(device, (heap) => new HeapPrimitives(heap)));
}

async function load(name: 'webgpu' | 'tensorflow', packages?: string): Promise<unknown> {
  const path = locatePackage(name, packages);
  if (!path) throw new Error(`The ${name} backend is not installed.`);
  return import(pathToFileURL(path).href);
}

/** Each registers its backend and says what it runs on. */
const STARTERS: Record<BackendName, (options: BackendOptions) => Promise<string>> = {
  async wasm() {
    registerHeap('wasm', new WasmDevice());
    return 'the CPU';
  },
  async webgpu({ packages }) {
    const { openGpu } = await import('./webgpu/dawn');
    const { device, name } = await openGpu((await load('webgpu', packages)) as Dawn);
    registerHeap('webgpu', device);
    return name;
  },
  async tensorflow({ packages }) {
    // Its last release calls these, which Node 23 removed.
    Object.assign(util, { isNullOrUndefined: (value: unknown) => value == null, isArray: Array.isArray });
    // Quiet: both libraries report at length as they load.
    tf.env().set('PROD', true);
    process.env.TF_CPP_MIN_LOG_LEVEL ??= '3';
    await load('tensorflow', packages);
    const { isUsingGpuDevice } = tf.findBackend('tensorflow') as { isUsingGpuDevice?: boolean };
    return isUsingGpuDevice ? 'a CUDA GPU' : 'the CPU, through libtensorflow';
  },
};

/** On a thread whose work another will do: makes a heap on `device` the current backend. */
export async function startRecording(device: Device): Promise<Heap> {
  registerHeap('webgpu', device);
  registerGradients();
  await tf.setBackend('webgpu');
  return tf.backend() as Heap;
}

const started = new Map<BackendName, Promise<string>>();

/** Makes a backend the current one, and says what it runs on. Make tensors only after this. */
export async function startBackend(
  name: BackendName = 'wasm',
  options: BackendOptions = {},
): Promise<string> {
  if (!started.has(name)) started.set(name, STARTERS[name](options));
  const hardware = await started.get(name)!;
  registerGradients();
  await tf.setBackend(name);
  if (name === 'wasm' && options.threads)
    ((tf.backend() as Heap).device as WasmDevice).setThreads(options.threads);
  return hardware;
}
