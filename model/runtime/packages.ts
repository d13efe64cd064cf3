import { createRequire } from 'node:module';
import { join } from 'node:path';
import { assetPath } from '../assets';

export const BACKEND_NAMES = ['wasm', 'webgpu', 'tensorflow'] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];
export type GpuBackendName = Exclude<BackendName, 'wasm'>;

/** The device gave out; the same work may succeed on the CPU. */
export class GpuError extends Error {}

/** Native code, so none ships in the extension. */
export const GPU_PACKAGES: Record<GpuBackendName, string> = {
  webgpu: 'webgpu',
  tensorflow: '@tensorflow/tfjs-node-gpu',
};

/** The main file of a backend's package, in `folder`'s node_modules or wherever Node finds it for AutoCite. */
export function locatePackage(name: GpuBackendName, folder?: string): string | undefined {
  const own = assetPath('package.json');
  for (const from of folder ? [join(folder, 'package.json'), own] : [own]) {
    try {
      return createRequire(from).resolve(GPU_PACKAGES[name]);
    } catch {
      continue;
    }
  }
  return undefined;
}
