import { expect, test } from 'vitest';
import type { CompletionItem, InlineCompletionList, MarkupContent } from 'vscode-languageserver';
import { openEditor } from '../support/editor';
import type { LspClient } from '../support/lsp-client';
import { article, BIB, withLibrary } from './sample';

const keys = async (editor: LspClient) =>
  (await editor.completions()).map(({ textEdit }) => textEdit!.newText);
const ghost = async (editor: LspClient, context = {}) =>
  (await editor.ask<InlineCompletionList | null>('inlineCompletion', { context }))?.items[0];

test('the paper that the sentence is about comes first, with its title, authors, year and a reason', async () => {
  const editor = await openEditor(article(String.raw`DeepWalk learns social representations~\cite{‸}.`));
  const [first] = await editor.completions();
  expect(first.label).toBe('perozzi2014deepwalk');
  expect(JSON.stringify(first.labelDetails)).toMatch(/ DeepWalk: Online Learning.* · \w/);
});

test('the details show a drafted sentence', async () => {
  const editor = await openEditor(article(String.raw`DeepWalk learns social representations~\cite{‸}.`));
  const { documentation } = await editor.request<CompletionItem>(
    'completionItem/resolve',
    (await editor.completions())[0],
  );
  expect((documentation as MarkupContent).value).toMatch(
    /^Why: [^]*Bryan Perozzi.*\n\n> .*\\cite\{perozzi2014deepwalk\}/,
  );
});

test.each([
  ['vasw', 'vaswani2017attention'],
  ['schmidhuber', 'hochreiter1997long'],
  ['blake 03', '2003ApJ...594..665B'],
  ['dark ruler', '2003ApJ...594..665B'],
])('typing "%s" narrows the list, and the key replaces it', async (typed, key) => {
  const editor = await openEditor(article(String.raw`As is known 😀 漢字~\cite[p.~3]{‸}.`));
  editor.type(typed);
  expect(await keys(editor)).toEqual([key]);
  await editor.accept((await editor.completions())[0]);
  expect(editor.text()).toContain(`漢字~\\cite[p.~3]{${key}}.`);
});

test('after a comma, the keys already there are left out', async () => {
  const editor = await openEditor(article(String.raw`Sequence models~\cite{vaswani2017attention,‸}.`));
  expect((await keys(editor)).sort()).toEqual([
    '2003ApJ...594..665B',
    'hochreiter1997long',
    'perozzi2014deepwalk',
  ]);
});

test('there is no list in prose, in a comment or in a document that is no file', async () => {
  const editor = await openEditor(article('Plain prose‸'));
  expect(await keys(editor)).toEqual([]);
  editor.type(String.raw` % \cite{`);
  expect(await keys(editor)).toEqual([]);
  expect(await editor.ask('completion', { textDocument: { uri: 'untitled:Untitled-1' } })).toBeNull();
});

test('beside an extension that lists every key, the list is short', async () => {
  const bib = Array.from({ length: 60 }, (_, i) => `@misc{k${i}, title = {Study number ${i}}}\n`).join('');
  const project = article(String.raw`A study~\cite{‸}.`, { bib });
  expect(await keys(await openEditor(project))).toHaveLength(30);
  expect(
    await keys(await openEditor(project, { initializationOptions: { besideFullList: true } })),
  ).toHaveLength(8);
});

test('a library paper gets its entry in the saved .bib, whose other bytes stay', async () => {
  const project = await withLibrary(article(String.raw`Graph convolutional networks~\cite{kipf‸}.`));
  const editor = await openEditor(project);
  await editor.accept((await editor.completions())[0]);
  expect(editor.text()).toContain(String.raw`\cite{kipf2017semi}`);
  await expect.poll(() => project.read('refs.bib')).toContain('@inproceedings{kipf2017semi,');
  expect(project.read('refs.bib').startsWith(BIB)).toBe(true);
});

test('a .bib with unsaved changes gets the entry and is not saved', async () => {
  const project = await withLibrary(article(String.raw`Graph convolutional networks~\cite{kipf‸}.`));
  const editor = await openEditor(project);
  editor.moveTo(project.path('refs.bib'), 0);
  editor.type('% unsaved\n');
  editor.moveTo(project.cursor.file, project.cursor.offset);
  await editor.accept((await editor.completions())[0]);
  await editor.settle();
  expect(editor.text(project.path('refs.bib'))).toMatch(/^% unsaved\n[^]*kipf2017semi/);
  expect(project.read('refs.bib')).toBe(BIB);
});

test('an entry saved by another program is citable, though the editor watches no files', async () => {
  const project = article(String.raw`As is known~\cite{shannon‸}.`);
  const editor = await openEditor(project, { capabilities: {} });
  project.write('refs.bib', `${BIB}@article{shannon1948, title = {A Mathematical Theory of Communication}}`);
  await expect.poll(() => keys(editor), { timeout: 20_000 }).toEqual(['shannon1948']);
});

test('ghost text in a cite command is the first item of the list, and yields to another selected item', async () => {
  const editor = await openEditor(article(String.raw`DeepWalk learns social representations~\cite{per‸}.`));
  expect((await ghost(editor))?.insertText).toBe('perozzi2014deepwalk');
  expect(await ghost(editor, { selectedCompletionInfo: { text: 'person2000' } })).toBeUndefined();
  editor.notify('workspace/didChangeConfiguration', { settings: { autocite: { ghostText: 'off' } } });
  expect(await ghost(editor)).toBeUndefined();
});

test('ghost text cites the clause just written, but not within a word, a comment or after a citation', async () => {
  const editor = await openEditor(
    article('Vectors for the nodes of a graph come from random walks, as in DeepWalk‸'),
  );
  const offered = await ghost(editor);
  expect(offered?.insertText).toBe(String.raw`~\cite{perozzi2014deepwalk}`);
  editor.cursor.offset -= 2;
  expect(await ghost(editor)).toBeUndefined();
  editor.cursor.offset += 2;
  editor.type(offered!.insertText as string);
  expect(await ghost(editor)).toBeUndefined();
  editor.type(' % as in DeepWalk');
  expect(await ghost(editor)).toBeUndefined();
});

test('a paragraph about earlier work gets a ghost sentence, unless its paper is only the last one left', async () => {
  const cited = String.raw`Sequences~\cite{vaswani2017attention,hochreiter1997long} and galaxies~\cite{2003ApJ...594..665B}.`;
  const after = async (sentence: string) =>
    ghost(await openEditor(article(`${cited}\n\\section{Related work}\n${sentence}‸`)));
  const offered = await after(
    'Social representations of the nodes of a graph can be learned online from random walks.',
  );
  expect(offered?.insertText).toMatch(/^\s.*\\cite\{perozzi2014deepwalk\}.*\.$/s);
  expect(
    await after('Baryonic oscillations in the galaxy power spectrum probe dark energy.'),
  ).toBeUndefined();
});

test('in a command that is not closed yet, an item leaves the full stop after the cursor alone', async () => {
  const editor = await openEditor(article('Long short-term memory helps~\\cite{hoch‸.'));
  const [{ textEdit }] = await editor.completions();
  expect(textEdit).toMatchObject({ newText: 'hochreiter1997long', range: { end: editor.place.position } });
});
