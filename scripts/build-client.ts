import { basename } from 'node:path';
import { build, type Metafile } from 'esbuild';
import { globSync } from 'tinyglobby';

/** Bundles the extension, and every `NAME.page.ts` of the client as the webview script dist/pages/NAME.js. */
export async function buildClient(): Promise<Metafile[]> {
  const shared = { bundle: true, minify: true, metafile: true, logLevel: 'warning' } as const;
  const pages = globSync('client/**/*.page.ts');
  const results = await Promise.all([
    build({
      ...shared,
      entryPoints: ['client/extension.ts'],
      outfile: 'dist/extension.cjs',
      platform: 'node',
      target: 'node22',
      external: ['vscode'],
    }),
    build({
      ...shared,
      entryPoints: Object.fromEntries(pages.map((path) => [basename(path, '.page.ts'), path])),
      outdir: 'dist/pages',
      target: 'es2022',
    }),
  ]);
  return results.map(({ metafile }) => metafile);
}
