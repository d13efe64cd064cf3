import { rmSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { UserError } from '../../server/errors';
import { memoryFileSystem } from '../../server/project/file-system';
import { Workspace } from '../../server/project/workspace';
import { read } from './read';

const tex = String.raw;
const START = tex`\documentclass{book}\begin{document}`;
const BIB = '@misc{a, title={One}}';

describe('from a chapter, the root and its bibliography are found', () => {
  it.each([
    [
      'through nested includes',
      `%! main.tex\n${START}\\include{ch/one}\\bibliography{refs}\n%! ch/one.tex\n\\input ch/two\n%! ch/two.tex\n‸`,
    ],
    [
      'through subfiles and \\subfix',
      `%! main.tex\n\\documentclass{book}\\addbibresource{\\subfix{refs.bib}}\\begin{document}\\subfile{ch/one}\n%! ch/one.tex\n\\documentclass[../main]{subfiles}\\begin{document}‸\\end{document}`,
    ],
    [
      'with \\bibliography in a \\def',
      `%! main.tex\n\\def\\biblio{\\bibliography{refs}}${START}\\def\\biblio{}\\subfile{one}\n%! one.tex\n\\documentclass[main.tex]{subfiles}\\begin{document}‸\\biblio\\end{document}`,
    ],
    [
      'beside another document',
      `%! a.tex\n${START}\n%! main.tex\n${START}\\input{one}\\bibliography{refs}\n%! one.tex\n‸`,
    ],
    [
      'when two documents share the chapter',
      `%! draft.tex\n${START}\\input{one}\n%! main.tex\n${START}\\input{one}\\bibliography{refs}\n%! one.tex\n‸`,
    ],
    [
      'through a home-made include, with chapterbib',
      `%! main.tex\n\\newcommand{\\chap}[1]{\\include{#1/text}}${START}\\chap{one}\n%! one/text.tex\n‸\\bibliography{../refs}`,
    ],
    [
      'with the class in an included preamble',
      `%! main.tex\n\\input{pre}\\begin{document}\\input{one}\n%! pre.tex\n\\documentclass{book}\\addbibresource{refs.bib}\n%! one.tex\n‸`,
    ],
    [
      'by a magic comment below the cursor',
      `%! b.tex\n${START}\\input{one}\\input{x}\\bibliography{refs}\n%! x.tex\n%! main.tex\n${START}\\input{one}\\bibliography{refs}\n%! one.tex\n‸\n% !TeX root = main.tex`,
    ],
    [
      'through \\subimport',
      `%! main.tex\n${START}\\subimport{a/}{one}\\bibliography{refs}\n%! a/one.tex\n\\subimport{b/}{two}\n%! a/b/two.tex\n\\input{three}\n%! a/b/three.tex\n‸`,
    ],
    [
      'when the chapter is a document too',
      `%! main.tex\n${START}\\input{ch/one}\\bibliography{refs}\n%! ch/one.tex\n\\documentclass{book}\\addbibresource{gone.bib}\\begin{document}‸\\end{document}`,
    ],
    [
      'when such a chapter keeps its body in another file',
      `%! main.tex\n${START}\\input{one}\\bibliography{refs}\n%! one.tex\n\\documentclass{book}\\input{body}\n%! body.tex\n\\begin{document}‸`,
    ],
    [
      'with spaces, accents and macros in names',
      `%! main.tex\n\\def\\dir{Kapitel ü}${START}\\input{"\\dir/é 1"}\\bibliography{%\n  refs}\n%! Kapitel ü/é 1.tex\n‸`,
    ],
    [
      'when a name is in another case',
      `%! main.tex\n${START}\\input{One}\\bibliography{Refs}\n%! one.tex\n‸`,
    ],
    [
      'despite an include cycle',
      `%! main.tex\n${START}\\input{one}\\bibliography{refs}\n%! one.tex\n‸\\input{main}\\input{one}`,
    ],
    [
      "in the project's own class",
      `%! main.tex\n\\documentclass{mine}\\begin{document}\\input{one}\n%! mine.cls\n\\addbibresource{refs.bib}\n%! one.tex\n‸`,
    ],
    [
      'by a wildcard',
      `%! main.tex\n\\addbibresource[glob]{r*.bib}${START}\\input{one}\n%! other.bib\n%! one.tex\n‸`,
    ],
    [
      'before the chapter is included',
      `%! main.tex\n${START}\\input{one}\\bibliography{refs}\n%! one.tex\n%! ch/new.tex\n‸`,
    ],
  ])('%s', (_, source) => {
    const { root, bibs, keys, codes, files, cursor, folder } = read(`${source}\n%! refs.bib\n${BIB}`);
    expect([root, bibs, keys, codes]).toEqual(['main.tex', ['refs.bib'], ['a'], []]);
    expect(files.map((file) => resolve(folder, file))).toContain(cursor.file);
  });

  it('in a folder beside it, and from the .bib', () => {
    const project = read(
      `%! src/main.tex\n${START}\\input{../text/one}\\bibliography{../bib/\\jobname}\n%! text/one.tex\n‸\n%! bib/main.bib\n${BIB}`,
    );
    expect(project.root).toBe('src/main.tex');
    expect(project.workspace.manuscriptOf(project.path('bib/main.bib'))).toBe(project.manuscript);
  });

  it('on BIBINPUTS', () => {
    vi.stubEnv('BIBINPUTS', '../shelf');
    expect(read(`%! paper/main.tex\n${START}\\bibliography{refs}\n%! shelf/refs.bib\n${BIB}`).keys).toEqual([
      'a',
    ]);
    vi.unstubAllEnvs();
  });

  it('and kept apart from the other projects in the folder', () => {
    const paper = (name: string) =>
      `%! ${name}/main.tex\n${START}\\input{one}\\bibliography{refs}\n%! ${name}/refs.bib\n@misc{${name}, title={T}}\n%! ${name}/one.tex\n`;
    const { keys, workspace, folder, path } = read(`${paper('x')}${paper('y')}‸`);
    expect(keys).toEqual(['y']);
    expect(workspace.rootsUnder(folder)).toEqual([path('x/main.tex'), path('y/main.tex')]);
  });
});

describe('undefined keys', () => {
  const undefinedIn = (source: string) => [
    ...read(`${source}\n%! r.bib\n@misc{Ab, ids={c}, title={T}}\n%! ch/one.tex\n`).manuscript.undefinedKeys,
  ];

  it('ignore case under BibTeX, and not under biber', () => {
    expect(undefinedIn(tex`\cite{ab,c,d}\bibliography{r,IEEEabrv}`)).toEqual(['d']);
    expect(undefinedIn(tex`\addbibresource{r.bib}\cite{ab,c,d}`)).toEqual(['ab', 'd']);
  });

  it('leave out the chapters of a collection', () => {
    expect(undefinedIn(tex`\includepaper{ch/one}\cite{ch/one,ch/two}\bibliography{r}`)).toEqual(['ch/two']);
  });

  it('give way to one problem when a bibliography is missing', () => {
    expect(undefinedIn(tex`\cite{x,y}\bibliography{r,gone}`)).toEqual([]);
    expect(read(tex`\cite{x}\cite{y}\bibliography{gone}`).codes).toEqual(['missing-bibliography']);
    expect(read(tex`\cite{x}\cite{y}`).codes).toEqual(['missing-bibliography']);
  });

  it('are looked up in filecontents', () => {
    const { manuscript } = read(
      `\\begin{filecontents*}{\\jobname.bib}\n${BIB}\n\\end{filecontents*}\\cite{a,b}\\bibliography{\\jobname}`,
    );
    expect([[...manuscript.undefinedKeys], manuscript.bibliographies[0].format]).toEqual([['b'], 'embedded']);
  });
});

describe('changes', () => {
  const PROJECT = `${START}\nOne \\cite{a}.\n\nTwo \\cite{b}. Three.\n\\bibliography{r}\n%! r.bib\n${BIB}`;

  it('follow unsaved edits, and keep the objects of all that is unchanged', () => {
    const { workspace, manuscript, path, read: text } = read(PROJECT);
    workspace.setText(
      path('main.tex'),
      text('main.tex').replace('One', 'Not one').replace('Three', 'Four \\cite{c}'),
    );
    const edited = workspace.manuscriptOf(path('main.tex'));
    expect(edited.citations.map(({ passage }) => passage.before)).toEqual(['Not one ', 'Two ', 'Four ']);
    expect(edited.entries).toBe(manuscript.entries);
    workspace.setText(path('main.tex'), text('main.tex').replace('One', 'Not one').replace('Three', 'Five'));
    expect(workspace.manuscriptOf(path('main.tex')).citations[1].passage).toBe(edited.citations[1].passage);
    workspace.close(path('main.tex'));
    expect(workspace.manuscriptOf(path('main.tex')).citations[0].passage.before).toBe('One ');
  });

  it.each([
    ['an @preamble', 'r.bib', tex`\bibliography{r}`],
    [
      'the manuscript',
      'main.tex',
      tex`\def\sys{Unix}\begin{thebibliography}{9}\bibitem{a} J. Roe. \newblock On \sys. \newblock 2001.\end{thebibliography}`,
    ],
  ])('to a macro of %s reach the titles that use it', (_, file, main) => {
    const bib = tex`@preamble{"\def\sys{Unix}"}` + '\n' + tex`@misc{a, title={On \sys}}`;
    const { workspace, manuscript, path, read: text } = read(`${main}\n%! r.bib\n${bib}`);
    workspace.setText(path(file), text(file).replace('Unix', 'Plan'));
    const titles = [manuscript, workspace.manuscriptOf(path('main.tex'))].map(
      ({ entries }) => entries.get('a')?.paper.title,
    );
    expect(titles).toEqual(['On Unix', 'On Plan']);
  });

  it('move a lone file to the open document that has begun to include it', () => {
    const { workspace, path, root } = read(`%! one.tex\n\\bibliography{r}\n%! main.tex\n${START}`);
    workspace.setText(path('main.tex'), `${START}\\input{one}`);
    expect([root, workspace.manuscriptOf(path('one.tex')).root]).toEqual(['one.tex', path('main.tex')]);
  });

  it('on disk are seen when noted, or on a refresh', () => {
    const { workspace, path, write } = read(PROJECT);
    const keys = () => [...workspace.manuscriptOf(path('main.tex')).entries.keys()];
    write('r.bib', '@misc{b, title={Two more}}');
    workspace.changedOnDisk(path('r.bib'));
    expect([keys(), workspace.refresh()]).toEqual([['b'], false]);
    rmSync(path('r.bib'));
    expect([workspace.refresh(), keys()]).toEqual([true, []]);
    write('r.bib', BIB);
    expect([workspace.refresh(), keys()]).toEqual([true, ['a']]);
  });
});

describe('encodings', () => {
  const open = (bib: Uint8Array, encoding?: string) =>
    new Workspace({
      encoding,
      fileSystem: memoryFileSystem({ 'main.tex': '\ufeff\\cite{a}\\bibliography{r}', 'r.bib': bib }),
    }).manuscriptOf('main.tex');
  const LATIN = Buffer.from('@misc{a, title={Café}}', 'latin1');

  it('a byte order mark is no part of the text', () => {
    const { citations, entries, problems } = open(Buffer.from(`\ufeff${BIB}`));
    expect([citations[0].start, entries.get('a')?.start, problems]).toEqual([0, 0, []]);
  });

  it('a file that is not UTF-8 is named with the cure, and marked as not to be edited', () => {
    const { problems, garbled, entries } = open(LATIN);
    expect(problems).toMatchObject([
      {
        code: 'wrong-encoding',
        message: expect.stringMatching(/^r\.bib is not valid UTF-8.*autocite\.encoding/),
      },
    ]);
    expect([[...garbled].map((file) => basename(file)), entries.size]).toEqual([['r.bib'], 1]);
  });

  it('a UTF-16 file calls no key undefined', () => {
    const { problems, undefinedKeys } = open(Buffer.from(`\ufeff${BIB}`, 'utf16le'));
    expect([problems.map(({ code }) => code), undefinedKeys.size]).toEqual([['wrong-encoding'], 0]);
  });

  it('a NUL character is named, at its place', () => {
    expect(open(Buffer.from(`${BIB}\0`)).problems).toMatchObject([
      { start: BIB.length, message: expect.stringContaining('r.bib has NUL characters') },
    ]);
  });

  it('the setting names another encoding', () => {
    expect(open(LATIN, 'windows-1252').entries.get('a')?.paper.title).toBe('Café');
    expect(() => open(LATIN, 'klingon')).toThrow(UserError);
  });
});

describe('limits', () => {
  it.each([
    [
      'macros that multiply',
      `\\def\\a{xxxxxxxxxx}${[...'bcdefghijklm'].map((name, at) => `\\def\\${name}${name}{${(at ? `\\${'bcdefghijklm'[at - 1].repeat(2)}` : '\\a').repeat(10)}}`).join('')}\\mm`,
    ],
    ['nesting', `${'\\footnote{'.repeat(500)}${'}'.repeat(500)}`],
    [
      'includes',
      `\\input{0}\n\n${Array.from({ length: 60 }, (_, at) => `\n%! ${at}.tex\n\\input{${at + 1}}`).join('')}`,
    ],
  ])('refuse %s, and the rest is read', (_, source) => {
    const { codes, cited } = read(
      `\\nocite{a}\\begin{thebibliography}{9}\\end{thebibliography}\n\n${source.replace(/\n\n|$/, '\n\n\\cite{b}')}`,
    );
    expect([codes, cited]).toEqual([['limit'], ['a', 'b']]);
  });

  it('refuse a huge file without reading it', () => {
    const fileSystem = {
      ...memoryFileSystem({}),
      stat: (path: string) => (path.endsWith('a.tex') ? { size: 2 ** 31, version: '' } : undefined),
    };
    expect(new Workspace({ fileSystem }).manuscriptOf('a.tex').problems).toMatchObject([
      { message: 'a.tex cannot be read: it is larger than 128 MB.' },
    ]);
  });
});
