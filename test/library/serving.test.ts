// What an author at the editor sees while the home is shared or damaged.
import { copyFileSync, mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { assetPath } from '../../model/assets';
import { locateHome } from '../../server/home';
import { adoptModel, NETWORKS_FILE, newModelFolder, readRankers } from '../../server/recommend/stored-model';
import { article, withLibrary } from '../features/sample';
import { commandIn } from '../support/command';
import { openEditor } from '../support/editor';
import type { LspClient } from '../support/lsp-client';

const CLAIM = String.raw`DeepWalk learns social representations~\cite{‸}.`;
const first = async (editor: LspClient) => (await editor.completions())[0].label;
const reloaded = (editor: LspClient) =>
  editor.run({ command: 'autocite.reload' }).then(() => editor.settle());

it('serves two windows while the command line adds, and both then have the new paper', async () => {
  const project = await withLibrary(article(CLAIM));
  project.write('more.bib', '@book{sheep, title={All about sheep}, author={Doe, Jane}, year=2001}');
  const windows = await Promise.all([openEditor(project), openEditor(project)]);
  let added;
  void commandIn(project)('add', 'more.bib').then((result) => (added = result));
  while (!added)
    for (const editor of windows)
      expect([(await reloaded(editor)).problem, await first(editor)]).toEqual([
        undefined,
        'perozzi2014deepwalk',
      ]);
  expect(added).toMatchObject({ code: 0, errors: '' });
  for (const editor of windows) {
    await reloaded(editor);
    editor.type('sheep');
    expect(await first(editor)).toBe('doe2001all');
  }
});

it('completes from the .bib beside a damaged library, says what to do, and leaves the file alone', async () => {
  const project = article(CLAIM);
  const { root, library } = locateHome(project.home);
  const rubbish = 'not a library, '.repeat(500);
  mkdirSync(root);
  writeFileSync(library, rubbish);
  const editor = await openEditor(project);
  expect((await editor.settle()).problem).toMatch(/library\.sqlite is damaged.*move it away/);
  expect([await first(editor), readFileSync(library, 'utf8')]).toEqual(['perozzi2014deepwalk', rubbish]);
});

it('serves an adopted model, and the shipped one when its file is cut off', async () => {
  const project = article(CLAIM);
  const home = locateHome(project.home);
  const editor = await openEditor(project);
  const name = newModelFolder(home);
  const networks = join(home.models, name, NETWORKS_FILE);
  copyFileSync(assetPath(`model/weights/${NETWORKS_FILE}`), networks);
  expect((await reloaded(editor)).model).toBe('shipped');
  await adoptModel(home, name, readRankers());
  expect((await reloaded(editor)).model).toBe('retrained');

  truncateSync(networks, 1000);
  const later = await openEditor(project);
  expect(await later.settle()).toMatchObject({
    model: 'shipped',
    problem: expect.stringMatching(/damaged.*retrain/),
  });
  expect(await first(later)).toBe('perozzi2014deepwalk');
});
