import { expect, test } from 'vitest';
import { openEditor } from '../support/editor';
import { fixture } from '../support/fixture';
import type { LspClient } from '../support/lsp-client';
import { article, BIB, LIBRARY, useFakeServices, withLibrary } from './sample';

async function found(editor: LspClient, file = editor.cursor.file) {
  await editor.settle();
  return (editor.diagnostics.get(file) ?? []).map(({ range, code }) => `${range.start.line + 1}: ${code}`);
}

const PREPRINT = `@article{kipf16, author = {Kipf, Thomas}, year = {2016}, journal = {arXiv preprint arXiv:1609.02907},
  title = {Semi-Supervised Classification with Graph Convolutional Networks}}\n`;

test('a mistyped key is reported, and the nearest key cures every use', async () => {
  const editor = await openEditor(
    article('See \\cite{vaswani2017atention‸}.\nAgain \\cite{vaswani2017atention}.'),
  );
  expect(await found(editor)).toEqual(['3: undefined-key', '4: undefined-key']);
  const [fix] = await editor.quickFixes();
  expect(fix.title).toContain('Change to vaswani2017attention');
  await editor.accept(fix);
  expect(await found(editor)).toEqual([]);
});

test('a key that names a library paper gets that entry', async () => {
  const project = await withLibrary(article(String.raw`See \cite{Kipf2017gcn‸}.`));
  const editor = await openEditor(project);
  await editor.accept((await editor.quickFixes())[0]);
  expect(editor.text(project.path('refs.bib'))).toContain('@inproceedings{Kipf2017gcn,');
  expect(await found(editor)).toEqual([]);
});

test('a DOI typed as a key is fetched only once the fix is chosen', async () => {
  const services = await useFakeServices([
    { id: 'W1', title: 'A Generic Result', authors: ['Jane Doe'], year: 2020, doi: '10.1234/generic' },
  ]);
  const asked = () => services.requests.map(({ url }) => url.pathname);
  const project = article(String.raw`See \cite{10.1234/generic‸}.`);
  const editor = await openEditor(project);
  const [fix] = await editor.quickFixes();
  expect([fix.title, asked()]).toEqual(['Fetch the entry (sends 10.1234/generic to doi.org)', []]);
  await editor.accept(fix);
  expect(asked()[0]).toBe('/doi/10.1234/generic');
  expect(editor.text()).toContain(String.raw`\cite{doe2020generic}`);
  expect(editor.text(project.path('refs.bib'))).toMatch(/\{doe2020generic,.*10\.1234\/generic/s);
});

test('a DOI that the .bib has already needs no fetching', async () => {
  const editor = await openEditor(article(String.raw`See \cite{doi:10.1086/376983‸}.`));
  expect((await editor.quickFixes()).map(({ title }) => title)).toEqual([
    expect.stringContaining('Change to 2003ApJ...594..665B'),
  ]);
});

test('one paper under two keys is reported when both are cited, and the fix leaves one', async () => {
  const bib = `${BIB}@article{lstm, author = {S. Hochreiter}, title = {Long short-term memory.}, year = {1997}}`;
  const editor = await openEditor(
    article(String.raw`See \cite{hochreiter1997long‸}. Also \cite{hochreiter1997long}.`, { bib }),
  );
  expect(await found(editor)).toEqual([]);
  editor.type(', lstm');
  expect(await found(editor)).toEqual(['3: duplicate-paper']);
  await editor.accept((await editor.quickFixes())[0]);
  expect(editor.text()).toContain(String.raw`See \cite{hochreiter1997long}. Also`);
});

test.each([
  ['\\cite{a,\n  b‸}', '\\cite{a}'],
  ['\\cite{a} \\cite{b‸, other,\n a}', '\\cite{a} \\cite{a, other}'],
  ['\\cite{a} \\cite{b‸,b,a}', '\\cite{a} \\cite{a}'],
  ['\\cite{a, % the first, of two\n b‸, other}', '\\cite{a% the first, of two\n , other}'],
  ['\\cites{a}{b‸}{other}', '\\cites{a}{other}'],
  ['\\cites[p.~1]{a}[p.~9]{b‸}', '\\cites[p.~1]{a}[p.~9]{a}'],
])('citing one key throughout turns %j into %j', async (before, after) => {
  const entry = (key) => `@article{${key}, author = {Jane Doe}, title = {A Generic Result}, year = {2020}}\n`;
  const bib = `${entry('a')}${entry('b')}@book{other, title = {Other}}`;
  const editor = await openEditor(article(`See ${before}.`, { bib }));
  await editor.accept((await editor.quickFixes())[0]);
  expect(editor.text()).toContain(`See ${after}.`);
});

test('a preprint is reported once the library knows the published version, which the fix cites', async () => {
  const project = article(String.raw`See \cite{kipf16‸}.`, { bib: BIB + PREPRINT });
  const editor = await openEditor(project);
  expect(await found(editor)).toEqual([]);
  await withLibrary(project);
  await editor.run({ command: 'autocite.reload' });
  expect(await found(editor)).toEqual(['3: preprint-published']);
  await editor.accept((await editor.quickFixes())[0]);
  expect(editor.text()).toContain(String.raw`\cite{kipf2017semi}`);
  expect(editor.text(project.path('refs.bib'))).toContain(PREPRINT);
  expect(await found(editor)).toEqual([]);
});

test("a repository's copy of a preprint is no published version", async () => {
  const title = 'Semi-Supervised Classification with Graph Convolutional Networks';
  const paper = { title, authors: ['Kipf, Thomas'], year: 2016, type: 'misc', venue: 'HAL' };
  const project = article(String.raw`See \cite{kipf16}.`, { bib: PREPRINT });
  const editor = await openEditor(await withLibrary(project, { records: [{ id: 'copy', paper }] }));
  expect(await found(editor)).toEqual([]);
});

test('a retracted paper is marked at each citation', async () => {
  const paper = {
    title: 'A Generic Result That Did Not Hold',
    authors: ['Doe, Jane'],
    year: 2010,
    retracted: true,
  };
  const bib = `@article{doe, author = {Jane Doe}, title = {${paper.title}}, year = {2010}}`;
  const project = article('See \\cite{doe}.\nAgain \\cite{doe}.', { bib });
  const editor = await openEditor(
    await withLibrary(project, { records: [...LIBRARY.records, { id: 'doe', paper }] }),
  );
  expect(await found(editor)).toEqual(['3: retracted-paper', '4: retracted-paper']);
});

test('a broken entry is reported in the unopened .bib, and costs only itself', async () => {
  const project = article(String.raw`See \cite{vaswani2017attention}.`, {
    bib: `@article{half, title = {Unclosed\n\n${BIB}`,
  });
  const editor = await openEditor(project);
  expect([await found(editor), await found(editor, project.path('refs.bib'))]).toEqual([
    [],
    ['1: broken-entry'],
  ]);
});

test('a missing .bib is one diagnostic, which goes when the file appears', async () => {
  const project = fixture(String.raw`
    \documentclass{article}
    \begin{document}
    See \cite{vaswani2017attention} and \cite{hochreiter1997long}.
    \bibliography{refs}
    \end{document}
  `);
  const editor = await openEditor(project);
  expect(await found(editor)).toEqual(['4: missing-bibliography']);
  expect((await editor.settle()).problem).toContain('Cannot find refs.bib');
  project.write('refs.bib', BIB);
  await expect.poll(() => editor.diagnostics.get(project.path('main.tex')), { timeout: 20_000 }).toEqual([]);
});

test('a comment silences its line, and brackets that are no placeholder are left alone', async () => {
  const body = [
    '\\cite{nobody} % autocite: ignore',
    '\\cite{nobody}',
    'Known [?].',
    '\\item[?] and $a[?]$ % [?]',
  ].join('\n');
  expect(await found(await openEditor(article(body)))).toEqual(['4: undefined-key', '5: placeholder']);
});
