// Compiles the AssemblyScript modules into dist/NAME.wasm, unless nothing that they are made from has changed.
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';

const FOLDER = 'model/runtime/wasm/assembly';
const SOURCES = [`${FOLDER}/*.ts`, 'model/runtime/{heap/codes,wasm/blocks}.ts', 'scripts/build-kernels.ts'];
/** Warning 112 is about vectors passed to JavaScript, which no export does. */
const COMMON_FLAGS =
  '-O3 --noAssert --runtime stub --use abort= --enable simd --importMemory --disableWarning 112';
const SHARED = '--enable threads --sharedMemory --maximumMemory 65536';
/** Each module's source and flags. */
const MODULES = {
  kernels: `kernels.ts ${SHARED}`,
  'kernels-fma': `kernels.ts ${SHARED} --enable relaxed-simd`,
  'vector-table': 'vector-table.ts',
};
/** In expressions: enough for every function of simd.ts, too little for any kernel. */
const INLINE_SIZE = 100;

const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Node 20 inlines no WebAssembly, and `@inline` on a function is not TypeScript that our other tools can read. */
async function inlineSmallFunctions(path: string): Promise<void> {
  const binaryen = (await import('assemblyscript/binaryen')).default;
  const module = binaryen.readBinary(readFileSync(path));
  const { SIMD128, RelaxedSIMD, Atomics, BulkMemory, SignExt, NontrappingFPToInt } = binaryen.Features;
  module.setFeatures(SIMD128 | RelaxedSIMD | Atomics | BulkMemory | SignExt | NontrappingFPToInt);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(INLINE_SIZE);
  module.optimize();
  writeFileSync(path, module.emitBinary());
  module.dispose();
}

export async function buildKernels(): Promise<void> {
  const lastEdit = Math.max(...globSync(SOURCES).map(changedAt));
  mkdirSync('dist', { recursive: true });
  for (const [name, source] of Object.entries(MODULES)) {
    const output = `dist/${name}.wasm`;
    if (changedAt(output) > lastEdit) continue;
    const { main } = await import('assemblyscript/asc');
    const args = `${FOLDER}/${source} ${COMMON_FLAGS} --outFile ${output}`.split(' ');
    const { error } = await main(args, { stderr: process.stderr });
    if (error) throw error;
    await inlineSmallFunctions(output);
  }
}
