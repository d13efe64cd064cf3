// The built program, as editors and CI run it.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { assetPath } from '../../model/assets';
import { pathOf, uriOf } from '../../server/lsp/uris';
import type { MissedWork } from '../../server/protocol';
import { type Fixture, fixture } from '../support/fixture';
import { LspClient } from '../support/lsp-client';
import { article, useFakeServices, withLibrary } from './sample';

const PROGRAM = ['--require', assetPath('test/features/record-connections.cjs'), assetPath('dist/cli.js')];
const inside = (project: Fixture) => ({
  cwd: project.folder,
  env: { ...process.env, AUTOCITE_HOME: project.home, CONNECTIONS: project.path('connections') },
});

function autocite(project: Fixture, ...all: string[]) {
  return spawnSync(process.execPath, [...PROGRAM, ...all], { ...inside(project), encoding: 'utf8' });
}

async function start(project: Fixture) {
  const server = spawn(process.execPath, [...PROGRAM, 'lsp', '--stdio'], inside(project));
  onTestFinished(() => void server.kill());
  const editor = new LspClient(server.stdout, server.stdin);
  await editor.initialize(project.folder, { capabilities: {} });
  editor.moveTo(project.cursor.file, project.cursor.offset);
  await editor.settle();
  return { server, editor };
}

test('default features open no connection, while the one that goes online is seen to', async () => {
  await useFakeServices([]);
  const project = await withLibrary(
    article(String.raw`See \cite{10.1234/generic}. Graphs have nodes~\cite{vaswani2017attention‸}.`),
  );
  const { editor } = await start(project);
  const [item] = await editor.completions();
  await editor.request('completionItem/resolve', item);
  for (const name of ['hover', 'definition', 'references', 'inlayHint', 'inlineCompletion'])
    await editor.ask(name);
  await editor.accept((await editor.quickFixes())[0]);
  const { notInBibliography } = await editor.request<MissedWork>('autocite/missed', {
    ...editor.document,
    scope: 'manuscript',
  });
  await editor.request('autocite/drafts', { place: editor.place, id: notInBibliography[0].id });
  for (const name of ['map', 'citationNeeds']) await editor.request(`autocite/${name}`, editor.document);
  editor.cursor.offset = editor.text().indexOf('10.1234');
  const [fetchEntry] = await editor.quickFixes();
  for (const command of ['check', 'suggest', 'add'])
    expect(autocite(project, command, 'main.tex').stdout).not.toBe('');
  expect([editor.failures, existsSync(project.path('connections'))]).toEqual([[], false]);

  await editor.accept(fetchEntry);
  expect([fetchEntry.title, editor.messages, existsSync(project.path('connections'))]).toEqual([
    expect.stringContaining('Fetch'),
    [expect.anything()],
    true,
  ]);
});

test('failing requests do not end the server, and it exits when told to', async () => {
  const { server, editor } = await start(article(String.raw`See \cite{vasw‸}.`));
  expect(await editor.request('textDocument/hover', {})).toBeNull();
  await expect(editor.request('autocite/drafts', { place: editor.place, id: 'gone' })).rejects.toThrow(
    /no longer/,
  );
  await expect(editor.run({ command: 'autocite.unknown' })).rejects.toThrow(/no command/);
  editor.notify('textDocument/didChange', {});
  editor.notify('workspace/didChangeConfiguration', { settings: { autocite: { encoding: 'unheard-of' } } });
  expect((await editor.completions())[0].label).toBe('vaswani2017attention');
  expect(editor.messages).toEqual([expect.stringContaining('unheard-of')]);
  await editor.connection.sendRequest('shutdown');
  void editor.connection.sendNotification('exit');
  expect(await once(server, 'exit')).toEqual([0, null]);
});

test.each([
  ['file:///c%3A/My%20Th%C3%A8se/main.tex', String.raw`C:\My Thèse\main.tex`],
  ['file:///C:/a%23b/main.tex', String.raw`C:\a#b\main.tex`],
  ['file://server/share/main.tex', String.raw`\\server\share\main.tex`],
])('on Windows, %s is %s', (uri, path) => {
  expect(pathOf(uri, true)).toBe(path);
  expect(pathOf(uriOf(path, true), true)).toBe(path);
});

test('check reports from any chapter, as JSON, and exits with 1 on an error', () => {
  const project = article(String.raw`\input{chapter}`, {
    files: '%! chapter.tex\n\nSee \\cite{hochreiter1997long,vaswani2017atention}.\n',
  });
  const { status, stdout } = autocite(project, 'check', 'chapter.tex', '--json');
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    root: project.path('main.tex'),
    files: [project.path('main.tex'), project.path('chapter.tex')],
    bibliographies: [project.path('refs.bib')],
    entries: expect.arrayContaining([
      {
        key: 'hochreiter1997long',
        title: 'Long Short-Term Memory',
        authors: ['Hochreiter, Sepp', 'Schmidhuber, Jürgen'],
        year: 1997,
      },
    ]),
    cited: ['hochreiter1997long', 'vaswani2017atention'],
    problems: [{ file: project.path('chapter.tex'), line: 2, code: 'undefined-key' }],
  });
  expect(autocite(project, 'check', 'main.tex').stdout).toContain(
    'chapter.tex:2:30: error: No entry has the key vaswani2017atention. Did you mean vaswani2017attention? [undefined-key]',
  );
});

test('check exits with 0 when nothing is an error, and with 2 for a wrong call', () => {
  const project = article(String.raw`See \cite{hochreiter1997long} and [?].`);
  const calls = [['main.tex'], ['refs.bib'], ['absent.tex'], ['main.tex', '--encoding', 'unheard-of'], []];
  expect(calls.map((call) => autocite(project, 'check', ...call).status)).toEqual([0, 0, 2, 2, 2]);
});

test("the program runs under desktop VS Code's Electron as under Node", () => {
  const electron = "data:text/javascript,process.versions.electron='39.0.0'";
  const call = [
    '--import',
    electron,
    assetPath('dist/cli.js'),
    'check',
    assetPath('examples/survey/main.tex'),
  ];
  const { status, stderr } = spawnSync(process.execPath, call, inside(fixture('Text.')));
  expect([status, String(stderr)]).toEqual([0, '']);
});
