// Bundles the extension, and every `NAME.entry.ts` of the server and the model as dist/NAME.js.
// With --clean, dist/ is emptied first, so that a package carries no chunk of an earlier build.
import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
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

/** Of all that decides how a bibliography is read and indexed. */
function sourceDigest(): string {
  const digest = createHash('sha1');
  const sources = [
    '{server,model}/**/*.ts',
    'model/weights/{vocabulary.txt,word-table.bin}',
    'package-lock.json',
  ];
  for (const path of globSync(sources).sort()) digest.update(readFileSync(path));
  return digest.digest('hex');
}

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
    define: { SOURCE_DIGEST: JSON.stringify(sourceDigest()) },
    // TensorFlow.js needs node-fetch only to download models, which AutoCite never has it do.
    external: ['libsql', 'webgpu', '@tensorflow/tfjs-node-gpu', 'node-fetch'],
    logLevel: 'warning',
    metafile: true,
  });
  return metafile;
}

if (process.argv.includes('--clean')) rmSync('dist', { recursive: true, force: true });
const [, server, client] = await Promise.all([buildKernels(), buildServer(), buildClient()]);
writeNotices([server, ...client]);
