import { readFileSync } from 'node:fs';
import { assetPath } from '../../assets';

export const PAGE_BYTES = 65_536;

/** Compiles the first of these modules of scripts/build-kernels.ts whose instructions this Node knows. */
export function compileModule(...names: ('kernels-fma' | 'kernels' | 'vector-table')[]): WebAssembly.Module {
  for (const name of names) {
    const bytes = readFileSync(assetPath(`dist/${name}.wasm`));
    if (WebAssembly.validate(bytes)) return new WebAssembly.Module(bytes);
  }
  throw new Error('AutoCite needs WebAssembly SIMD, which this processor lacks.');
}
