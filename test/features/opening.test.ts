import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { assetPath } from '../../model/assets';
import { locateHome } from '../../server/home';
import { connectEditor } from '../support/editor';
import { fixture } from '../support/fixture';

test("a folder's manuscript is read before it is opened, and what changes meanwhile is seen", async () => {
  const project = fixture(
    String.raw`\documentclass{article}\begin{document}Soil erodes~\cite{‸}.\bibliography{refs}\end{document}`,
  );
  const entries = Array.from({ length: 1000 }, (_, i) => `@book{k${i}, title={Volume ${i} of the series}}\n`);
  project.write('refs.bib', entries.join(''));
  const editor = await connectEditor(project);
  await expect.poll(() => existsSync(join(locateHome(project.home).cache, 'bibliographies'))).toBe(true);
  expect(editor.diagnostics.size).toBe(0);

  project.write('refs.bib', `${entries.join('')}@book{soil, title={How soil erodes}}`);
  editor.moveTo(project.cursor.file, project.cursor.offset);
  expect((await editor.completions())[0].label).toBe('soil');
});

test('the server starts without loading TensorFlow.js', async () => {
  const entry = 'server/lsp/stdio.ts';
  const { metafile } = await build({
    absWorkingDir: assetPath(''),
    entryPoints: [entry],
    bundle: true,
    packages: 'external',
    format: 'esm',
    write: false,
    metafile: true,
  });
  const loaded = new Set([entry]);
  for (const file of loaded)
    for (const { path, kind } of metafile.inputs[file]?.imports ?? [])
      if (kind !== 'dynamic-import') loaded.add(path);
  expect(loaded).toContain('lru-cache');
  expect([...loaded].filter((path) => path.includes('tensorflow'))).toEqual([]);
});
