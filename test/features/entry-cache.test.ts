import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { BibReader } from '../../server/bibtex/entries';
import { locateHome } from '../../server/home';
import { EntryCache } from '../../server/lsp/entry-cache';
import { Workspace } from '../../server/project/workspace';
import { openEditor } from '../support/editor';
import { type Fixture, fixture } from '../support/fixture';

const FILLER = Array.from(
  { length: 300 },
  (_, i) => `@book{k${i}, title={Volume ${i} of the series}, note={${'On paper. '.repeat(40)}}}\n`,
).join('');
const BIB = String.raw`@string{press = "Field Press"}
${FILLER}
@proceedings{meeting, title={Soil Meeting}, year=2001, publisher=press}
@inproceedings{soil, ids={earth}, author={M{\"u}ller, Ann}, title={How soil erodes}, crossref={meeting}}
@book{broken, title={Unclosed
`;

function thesis(): Fixture {
  const project = fixture(
    String.raw`\documentclass{article}\begin{document}See \cite{earth,none}. Soil erodes~\cite{‸}.\bibliography{refs}\end{document}`,
  );
  project.write('refs.bib', BIB);
  return project;
}

const folderOf = (project: Fixture) => join(locateHome(project.home).cache, 'bibliographies');

/** Reads the project as a server would, up to its shutdown. */
async function session(project: Fixture) {
  const entryStore = new EntryCache(locateHome(project.home).cache);
  const parsing = vi.spyOn(BibReader.prototype, 'read').mockClear();
  const workspace = new Workspace({ entryStore });
  const manuscript = workspace.manuscriptOf(project.cursor.file);
  await entryStore.flush();
  const entries = [...manuscript.entries].map(
    ([name, { file, key, start, end, keySpan, aliases, fields, paper }]) => {
      return { name, file, key, start, end, keySpan, aliases, fields, paper };
    },
  );
  return {
    workspace,
    manuscript,
    read: { entries, problems: manuscript.problems },
    parsed: parsing.mock.calls.length > 0,
  };
}

afterEach(() => vi.restoreAllMocks());

test('a large .bib is parsed in one session, and reads the same in the next', async () => {
  const project = thesis();
  const [first, second] = [await session(project), await session(project)];
  expect([first.parsed, second.parsed]).toEqual([true, false]);
  expect(second.read).toEqual(first.read);
  expect(second.manuscript.entries.get('earth')?.fields.publisher).toBe('Field Press');
  expect(second.read.problems.map(({ code }) => code)).toEqual(['broken-entry']);
});

test('a server leaves the entries for the next one, which then shows the same', async () => {
  const project = thesis();
  const shown = async () => {
    const editor = await openEditor(project);
    const seen = [await editor.completions(), editor.diagnostics];
    await editor.request('shutdown');
    return seen;
  };
  const first = await shown();
  const parsing = vi.spyOn(BibReader.prototype, 'read');
  expect(await shown()).toEqual(first);
  expect(parsing).not.toHaveBeenCalled();
});

test('a .bib that changed between sessions is parsed again', async () => {
  const project = thesis();
  await session(project);
  project.write('refs.bib', BIB.replace('How soil', 'Why soil'));
  expect((await session(project)).manuscript.entries.get('soil')?.paper.title).toBe('Why soil erodes');
});

test('an edit of a restored .bib is seen, and the other papers stay the same objects', async () => {
  const project = thesis();
  await session(project);
  const { workspace, manuscript } = await session(project);
  workspace.setText(project.path('refs.bib'), BIB.replace('year=2001', 'year=2002'));
  const { entries } = workspace.manuscriptOf(project.cursor.file);
  expect(entries.get('soil')?.paper.year).toBe(2002);
  expect(entries.get('k7')?.paper).toBe(manuscript.entries.get('k7')?.paper);
});

test('typing above a thebibliography leaves a restored .bib unparsed', async () => {
  const project = thesis();
  const text = String.raw`\documentclass{article}\begin{document}Soil~\cite{soil,own}.\bibliography{refs}
\begin{thebibliography}{9}\bibitem{own} A. Writer. Notes on loam. 2020.\end{thebibliography}\end{document}`;
  writeFileSync(project.cursor.file, text);
  await session(project);
  const { workspace } = await session(project);
  const parsing = vi.spyOn(BibReader.prototype, 'read');
  workspace.setText(project.cursor.file, text.replace('Soil', 'Wet soil'));
  const { entries } = workspace.manuscriptOf(project.cursor.file);
  expect([entries.has('soil'), entries.has('own'), parsing.mock.calls.length]).toEqual([true, true, 0]);
});

test.each([
  ['cut short', (bytes: Buffer) => bytes.subarray(0, bytes.length / 2)],
  [
    'altered',
    (bytes: Buffer) => Buffer.from(bytes.toString('latin1').replace('How soil', 'Now soil'), 'latin1'),
  ],
  ['empty', () => Buffer.alloc(0)],
])('a cache that is %s is made again', async (_, damage) => {
  const project = thesis();
  const { read } = await session(project);
  const file = join(folderOf(project), readdirSync(folderOf(project))[0]);
  writeFileSync(file, damage(readFileSync(file)));
  expect(await session(project)).toMatchObject({ read, parsed: true });
  expect(await session(project)).toMatchObject({ read, parsed: false });
});

test('a cache that cannot be written costs only time', async () => {
  const project = thesis();
  mkdirSync(project.home, { recursive: true });
  writeFileSync(locateHome(project.home).cache, 'not a folder');
  await session(project);
  expect((await session(project)).manuscript.entries.has('soil')).toBe(true);
});

test('the files of old manuscripts make room', async () => {
  const project = thesis();
  mkdirSync(folderOf(project), { recursive: true });
  for (let age = 1; age <= 50; age++) {
    writeFileSync(join(folderOf(project), `old-${age}`), '');
    utimesSync(join(folderOf(project), `old-${age}`), 1000 - age, 1000 - age);
  }
  await session(project);
  expect(readdirSync(folderOf(project))).toContain('old-1');
  expect(readdirSync(folderOf(project))).not.toContain('old-50');
  expect((await session(project)).parsed).toBe(false);
});
