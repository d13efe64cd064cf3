// Reading under the rules of Windows: drives, backslashes, shares, and names that match in any case.
import { expect, it, vi } from 'vitest';
import { type FileSystem, memoryFileSystem } from '../../server/project/file-system';
import { Workspace } from '../../server/project/workspace';

vi.mock('node:path', async (original) => (await original<typeof import('node:path')>()).win32);

const at = (name: string, folder = 'C:/My Thèse') => `${folder}/${name}`.replaceAll('/', '\\');
const main = (body: string) => `\\documentclass{book}\r\n\\begin{document}\r\n${body}\r\n\\end{document}\r\n`;
const BIB = '@misc{a, title={One}}\r\n';

function windows(files: Record<string, string>, folder?: string) {
  const paths = Object.keys(files).map((name) => at(name, folder));
  const stored = memoryFileSystem(
    Object.fromEntries(Object.values(files).map((text, i) => [paths[i], text])),
  );
  const touched: string[] = [];
  const inAnyCase = (path: string) => {
    touched.push(path);
    return (
      paths.find((own) => own.toLowerCase().startsWith(path.toLowerCase()))?.slice(0, path.length) ?? path
    );
  };
  const fileSystem: FileSystem = {
    stat: (path) => stored.stat(inAnyCase(path)),
    read: (path) => stored.read(inAnyCase(path)),
    list: (path) => stored.list(inAnyCase(path)),
  };
  return { workspace: new Workspace({ fileSystem }), touched };
}

it('takes a drive in either case, and either kind of slash, for one', () => {
  const { workspace } = windows({
    'main.tex': main('\\input{parts/one}\\bibliography{c:/My Thèse/refs}'),
    'parts/one.tex': '\\cite{a}',
    'refs.bib': BIB,
  });
  const manuscript = workspace.manuscriptOf('c:/My Thèse/parts/one.tex');
  expect([...manuscript.files.keys()]).toEqual([at('main.tex'), at('parts/one.tex')]);
  expect(workspace.manuscriptOf(at('refs.bib'))).toBe(manuscript);
});

it("follows the editor's unsaved text of files that the manuscript names in another case", () => {
  const { workspace } = windows({
    'main.tex': main('\\input{Parts/One}\\bibliography{Refs}'),
    'parts/one.tex': 'Saved \\cite{a}.',
    'refs.bib': BIB,
  });
  workspace.setText(at('parts/one.tex'), '% !TeX root = ..\\Main.tex\r\nUnsaved \\cite{b}.');
  workspace.setText(at('refs.bib'), '@misc{b, title={Two}}');
  const { files, citations, entries } = workspace.manuscriptOf(at('parts/one.tex'));
  expect([...files.keys()]).toEqual([at('main.tex'), at('parts/one.tex')]);
  expect([citations.map(({ passage }) => passage.before), [...entries.keys()]]).toEqual([
    ['Unsaved '],
    ['b'],
  ]);
});

it('finds bibliographies by a wildcard', () => {
  const { workspace } = windows({ 'main.tex': '\\addbibresource[glob]{bibs/*.bib}', 'bibs/a.bib': BIB });
  expect([...workspace.manuscriptOf(at('main.tex')).entries.keys()]).toEqual(['a']);
});

it('reads a project on a share', () => {
  const folder = '//server.invalid/share/paper';
  const { workspace } = windows(
    { 'main.tex': main('\\input{one}\\bibliography{refs}'), 'one.tex': '', 'refs.bib': BIB },
    folder,
  );
  expect([...workspace.manuscriptOf(at('one.tex', folder)).entries.keys()]).toEqual(['a']);
});

it.each([
  '\\input{//other.invalid/share/one}',
  '\\import{//other.invalid/share/}{one}',
  '\\bibliography{//other.invalid/share/refs}',
  '\\addbibresource[glob]{//other.invalid/share/*.bib}',
  '% !TeX root = //other.invalid/share/main.tex',
])('does not connect to the host in %s', (line) => {
  const { workspace, touched } = windows({ 'main.tex': main(line) });
  workspace.manuscriptOf(at('main.tex'));
  expect(touched.filter((path) => path.includes('other.invalid'))).toEqual([]);
});
