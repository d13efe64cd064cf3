// Bundles the extension, and every `NAME.entry.ts` of the server and the model as dist/NAME.js.
// With --clean, dist/ is emptied first, so that a package carries no chunk of an earlier build.
import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { build, type Metafile } from 'esbuild';
import { globSync } from 'tinyglobby';
import { buildClient } from './build-client';
import { buildKernels } from './build-kernels';
import { writeNotices } from './notices';

/** Bundled CommonJS dependencies expect these, and an ES module has none of them. */
const COMMONJS_GLOBALS = [
  "import { createRequire as __createRequire } from 'node:module';",
  'const require = __createRequire(import.meta.url), __dirname = import.meta.dirname, __filename = import.meta.filename;',
].join('');

async function buildServer(): Promise<Metafile> {
  const entries = globSync('{server,model}/**/*.entry.ts');
  const { metafile } = await build({
    entryPoints: Object.fromEntries(entries.map((path) => [basename(path, '.entry.ts'), path])),
    outdir: 'dist',
    bundle: true,
    // Each command then loads only the code that it runs.
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    minify: true,
    banner: { js: COMMONJS_GLOBALS },
    external: ['libsql', 'webgpu', '@tensorflow/tfjs-node-gpu'],
    logLevel: 'warning',
    metafile: true,
  });
  return metafile;
}

if (process.argv.includes('--clean')) rmSync('dist', { recursive: true, force: true });
const [, server, client] = await Promise.all([buildKernels(), buildServer(), buildClient()]);
writeNotices([server, ...client]);
