import { readFileSync } from 'node:fs';
import { assetPath } from '../../assets';

export const PAGE_BYTES = 65_536;

/** One of the modules that scripts/build-kernels.ts compiles from assembly/. */
export function compileModule(name: 'kernels' | 'vector-table'): WebAssembly.Module {
  return new WebAssembly.Module(readFileSync(assetPath(`dist/${name}.wasm`)));
}
