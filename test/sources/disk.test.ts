import { existsSync, readFileSync, rmSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Header } from 'tar';
import { describe, expect, it } from 'vitest';
import { libraryRevision } from '../../server/library/read';
import { listSources } from '../../server/library/sources';
import { pdfPathsIn } from '../../server/sources/disk/attachments';
import { exportLibrary } from '../../server/sources/disk/export';
import { jsonLines, libraryFixture } from '../library/support';
import { column, pdfOf } from '../support/pdf';

const tex = (title: string, body: string, end = '\\bibliography{refs}') =>
  `\\documentclass{article}\\title{${title}}\\author{Ann Smith}\n\\begin{document}\n${body}\n${end}\n\\end{document}\n`;
const BIB = `@article{doe, title={Counting sheep at night}, author={Doe, Jane}, year=2001}
@article{roe, title={Sleep in large herds}, author={Roe, Rick}, year=2005}
@article{poe, title={Ravens and rest}, author={Poe, Pat}, year=2010}\n`;
const BBL = String.raw`\begin{thebibliography}{1}
\bibitem{x} J.~Doe. \newblock Counting sheep at night. \newblock {\em Journal of Examples}, 2001.
\end{thebibliography}
`;
const THESIS = `%! thesis/main.tex\n${tex('My thesis', 'Sheep help \\cite[p.~3]{doe,roe}. A secret idea.')}%! thesis/refs.bib\n${BIB}`;

describe('LaTeX projects', () => {
  it('become citing nodes, and their references merge across .bib and .bbl', async () => {
    const library = libraryFixture(
      `${THESIS}%! old/ms.tex\n${tex('An old paper', 'We count \\cite{x}.')}%! old/ms.bbl\n${BBL}`,
    );
    expect(await library.add()).toMatchObject({ added: 3, drafts: 1 });
    expect(await library.edges()).toEqual([
      'An old paper -> Counting sheep at night: We count [CITE].',
      'My thesis -> Counting sheep at night: Sheep help [CITE] [OTHER].',
      'My thesis -> Sleep in large herds: Sheep help [OTHER] [CITE].',
    ]);
    const papers = await library.papers();
    expect(papers).toHaveLength(5);
    expect(papers.filter(({ draft }) => draft)).toMatchObject([
      { title: 'My thesis', root: library.path('thesis/main.tex') },
    ]);
  });

  it('stay drafts beside a .bbl of their own making, until the user says otherwise', async () => {
    const library = libraryFixture(`${THESIS}%! thesis/main.bbl\n${BBL}%! thesis/main.pdf\nthe printout`);
    const isDraft = async () => (await library.papers()).some(({ draft }) => draft);
    await library.add();
    expect([await isDraft(), library.warnings]).toEqual([true, []]);
    await library.add('.', { status: 'published' });
    await library.add();
    expect(await isDraft()).toBe(false);
  });

  it('change nothing when added twice, and follow edits and deletions', async () => {
    const library = libraryFixture(`${THESIS}%! other.bib\n@book{z, title={Zebras}, author={Zed, Al}}`);
    await library.add();
    const revision = await libraryRevision(library.home);
    expect(await library.add(['.', 'thesis/main.tex'])).toMatchObject({
      added: 0,
      refreshed: 0,
      unchanged: 3,
    });
    expect(await libraryRevision(library.home)).toBe(revision);
    library.write('thesis/main.tex', tex('My thesis', 'Ravens too \\cite{poe}.'));
    rmSync(library.path('other.bib'));
    expect(await library.add()).toMatchObject({ refreshed: 1, removed: 1, unchanged: 1 });
    expect(await library.edges()).toEqual(['My thesis -> Ravens and rest: Ravens too [CITE].']);
    expect(await library.titles()).not.toContain('Zebras');
  });

  it('link a reference that prints no title once another source names it', async () => {
    const list =
      '\\begin{thebibliography}{1}\\bibitem{x} Doe, J. 2001, ApJ, 550, 212\n\\end{thebibliography}';
    const library = libraryFixture(`%! ms.tex\n${tex('Stars', 'They shine \\cite{x}.', list)}`);
    await library.add();
    expect(await library.titles()).toEqual(['Stars']);
    library.write(
      'more/a.bib',
      '@article{d, title={Starlight}, author={Doe, Jane}, year=2001, volume=550, pages={212--229}}',
    );
    await library.add();
    expect(await library.edges()).toEqual(['Stars -> Starlight: They shine [CITE].']);
  });

  it('keep garbled names out until the encoding is named', async () => {
    const library = libraryFixture('%! refs.bib\n');
    library.write(
      'refs.bib',
      Buffer.from(`${BIB}@book{m, title={Über Schafe}, author={Müller, Max}}`, 'latin1'),
    );
    await library.add();
    expect([await library.titles(), library.warnings]).toEqual([
      ['Counting sheep at night', 'Ravens and rest', 'Sleep in large herds'],
      [expect.stringMatching(/refs.bib:4: .*--encoding/)],
    ]);
    await library.add('.', { encoding: 'windows-1252' });
    expect(await library.titles()).toContain('Über Schafe');
  });

  it('are named when there is nothing to add', async () => {
    const library = libraryFixture('%! notes.docx\nwords\n%! package.json\n{"name": "x"}');
    await expect(library.add('nowhere')).rejects.toThrow('nowhere does not exist');
    await expect(library.add()).rejects.toThrow('Found nothing to add');
    await expect(library.add('notes.docx')).rejects.toThrow('Nothing was added');
    expect(library.warnings).toEqual([expect.stringContaining('./notes.docx: AutoCite reads LaTeX')]);
  });
});

describe('arXiv archives', () => {
  function tar(files: Record<string, string | { link: string }>) {
    const blocks = Object.entries(files).flatMap(([path, content]) => {
      const body = Buffer.from(typeof content === 'string' ? content : '');
      const kind =
        typeof content === 'string'
          ? { type: 'File' as const }
          : { type: 'SymbolicLink' as const, linkpath: content.link };
      const header = Buffer.alloc(512);
      new Header({ path, size: body.length, mode: 0o644, ...kind }).encode(header);
      return [header, body, Buffer.alloc((512 - (body.length % 512)) % 512)];
    });
    return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
  }
  const sound = {
    'ms.tex': tex('Packed', '\\input{parts/a}'),
    'parts/a.tex': 'We count \\cite{x}.',
    'ms.bbl': BBL,
  };

  it('are read as tar or as one file, and are published', async () => {
    const library = libraryFixture('%! README\n');
    library.write('arXiv-1706.00001v2.tar.gz', tar(sound));
    library.write('1801.00002', gzipSync(tex('Single', 'Again \\cite{x}.', BBL)));
    await library.add();
    expect((await library.papers()).filter(({ arxiv }) => arxiv)).toMatchObject([
      { title: 'Single', arxiv: '1801.00002', year: 2018, draft: false },
      { title: 'Packed', arxiv: '1706.00001', authors: ['Smith, Ann'], draft: false },
    ]);
    expect(await library.edges()).toContain('Packed -> Counting sheep at night: We count [CITE].');
  });

  it('are skipped by name when they are bad, and the rest is added', async () => {
    const library = libraryFixture(`%! in/refs.bib\n${BIB}`);
    library.write('in/cut.tgz', tar(sound).subarray(0, 150));
    library.write('in/huge.tgz', Buffer.concat(Array(300).fill(gzipSync(Buffer.alloc(2 ** 20)))));
    library.write('in/link.tgz', tar({ ...sound, 'b.tex': { link: '../refs.bib' } }));
    library.write('in/up.tgz', tar({ ...sound, '../escaped.tex': 'x' }));
    expect(await library.add('in')).toMatchObject({ added: 1, skipped: 4 });
    expect(library.warnings).toEqual([
      'Skipped ./in/cut.tgz: it is cut off or damaged.',
      'Skipped ./in/huge.tgz: it holds more than 256 MB.',
      'Skipped ./in/link.tgz: it holds a link, b.tex.',
      'Skipped ./in/up.tgz: it holds a path outside itself, ../escaped.tex.',
    ]);
    expect(existsSync(library.path('escaped.tex'))).toBe(false);
  });
});

describe('PDFs', () => {
  const pdf = (title: string, imprint = 'Journal of Examples 12 (2014) 1-9') =>
    pdfOf([
      [
        [200, 720, 17, title],
        [200, 700, 11, 'Ann Poe and Bob van Moe'],
        ...column(70, [
          'It has long been known that sheep can be counted in the dark [1].',
          'We have nothing more to say about it.',
        ]),
        [70, 60, 8, imprint],
      ],
      [
        [70, 690, 12, 'References'],
        ...column(70, [
          '[1] J. Doe. Counting sheep at night. Journal of Examples, 2001.',
          '[2] R. Roe. Sleep in large herds. Journal of Examples, 2005.',
          '[3] P. Poe. Ravens and rest. Journal of Examples, 2010.',
        ]),
      ],
    ]);

  it('give their references and sentences, and a bad one is skipped by name', async () => {
    const library = libraryFixture('%! README\n');
    library.write('good.pdf', pdf('On Flocks'));
    library.write('cut.pdf', pdf('On Herds').subarray(0, 300));
    library.write('scan.pdf', pdfOf([[]]));
    await library.add();
    expect(await library.edges()).toEqual([
      'On Flocks -> Counting sheep at night: It has long been known that sheep can be counted in the dark [CITE].',
      'On Flocks -> Sleep in large herds',
      'On Flocks -> Ravens and rest',
    ]);
    expect(library.warnings).toEqual([
      expect.stringMatching(/^Skipped ..cut.pdf: .*cut off/),
      expect.stringMatching(/^Skipped ..scan.pdf: .*scanned/),
    ]);
  });

  it('belong to the entry that names them, and go with it', async () => {
    const entry = (key: string) =>
      `@book{${key}, title={Entry ${key}}, author={Doe, Jane}, file={Full Text:${key}.pdf:application/pdf}}\n`;
    const settings = '@Comment{jabref-meta: fileDirectory:files;}\n';
    const library = libraryFixture(`%! refs.bib\n${entry('here')}${entry('elsewhere')}${settings}`);
    library.write('files/here.pdf', pdf('A misread title'));
    await library.add('refs.bib');
    expect(await library.edges()).toContain('Entry here -> Ravens and rest');
    expect(await library.titles()).toHaveLength(5);
    expect(library.warnings).toEqual([
      './refs.bib names 1 PDF not found on this machine, such as elsewhere.pdf',
    ]);
    library.write('refs.bib', BIB);
    expect(await library.add('refs.bib')).toMatchObject({ refreshed: 1, removed: 1 });
    expect(await library.edges()).toEqual([]);
  });

  it('that name authors and no outlet are drafts, unless an entry or the user says where they appeared', async () => {
    const entry = (key: string, more = '') =>
      `@article{${key}, title={Entry ${key}}, author={Poe, Ann}, ${more} file={${key}.pdf}}\n`;
    const library = libraryFixture(`%! refs.bib\n${entry('bare')}${entry('printed', 'journal={Sheep},')}`);
    for (const name of ['bare', 'printed', 'loose']) library.write(`${name}.pdf`, pdf('On Flocks', ''));
    const drafts = async () =>
      (await library.papers()).filter(({ draft }) => draft).map(({ title }) => title);
    await library.add();
    expect(await drafts()).toEqual(['Entry bare', 'On Flocks']);
    await library.add('.', { status: 'published' });
    expect(await drafts()).toEqual(['Entry bare']);
    await library.add('bare.pdf', { status: 'published' });
    await library.add();
    expect(await drafts()).toEqual([]);
  });

  it.each([
    ['Published as a conference paper at ICLR 2019', false],
    ['(c) 2019 The Society of Shepherds', false],
    ['we study (b) tagging and (c) parsing (Smith, 2019)', true],
    ['with data from the Conference on Machine Translation 2019', true],
  ])('with the line "%s" are drafts: %s', async (line, isDraft) => {
    const library = libraryFixture('%! README\n');
    library.write('paper.pdf', pdf('On Flocks', line));
    await library.add();
    expect((await library.papers()).some(({ draft }) => draft)).toBe(isDraft);
  });

  it('that print a draft are drafts too', async () => {
    const library = libraryFixture(THESIS);
    library.write('sent-to-supervisor.pdf', pdf('My Thesis'));
    await library.add();
    expect((await library.papers()).filter(({ draft }) => draft)).toHaveLength(2);
  });
});

describe('datasets', () => {
  const papers = jsonLines([
    { id: 1, title: 'First', authors: ['Jane Doe'], year: '2001' },
    { id: 'b', title: 'Second', doi: 'https://doi.org/10.1000/B' },
  ]);
  const contexts = jsonLines([{ citing: 1, cited: 'b', text: 'See [CITE].' }]);

  it('lose only their malformed lines, which are named', async () => {
    const library = libraryFixture('%! README\n');
    library.write(
      'papers.jsonl',
      `\uFEFF${papers.replaceAll('\n', '\r\n')}\n{"id": "c", "ti\n{"title": "No id"}\n{"id": "b", "title": "Again"}`,
    );
    library.write('contexts.jsonl.gz', gzipSync(contexts + jsonLines([{ citing: 1, cited: 'c', text: '' }])));
    await library.add();
    expect(await library.papers()).toMatchObject([
      { sourceIds: ['1'], authors: ['Doe, Jane'], year: 2001 },
      { doi: '10.1000/b' },
    ]);
    expect(await library.edges()).toEqual(['First -> Second: See [CITE].']);
    expect(library.warnings).toEqual([
      'Skipped ./papers.jsonl:4: it is not JSON.',
      'Skipped ./papers.jsonl:5: "id": expected a string.',
      'Skipped ./papers.jsonl:6: an earlier paper has the id "b".',
      'Skipped ./contexts.jsonl.gz:2: no paper has the id "c".',
    ]);
  });

  it('stay as they were when a file is cut off', async () => {
    const library = libraryFixture(`%! papers.jsonl\n${papers}`);
    library.write('contexts.jsonl.gz', gzipSync(contexts));
    await library.add();
    library.write('contexts.jsonl.gz', gzipSync(contexts).subarray(0, 30));
    await expect(library.add()).rejects.toThrow('Nothing was added');
    expect(library.warnings[0]).toMatch(/contexts.jsonl.gz cannot be read past line 0/);
    expect(await library.edges()).toHaveLength(1);
  });
});

describe("reference managers' exports", () => {
  const paper = {
    title: 'Growth of E. coli at p < 0.05',
    authors: ['van Dam, Jan', 'World Health Organization'],
    year: 2004,
    type: 'article',
    venue: 'Cells & Herds',
    doi: '10.1000/coli',
    pages: '1–9',
  };

  it('RIS', async () => {
    const ris =
      'TY  - JOUR\nTI  - Growth of <i>E. coli</i>\nat p < 0.05\nAU  - van Dam,Jan\nAU  - World Health Organization\nPY \u00a0-\u00a02004/05//\nT2  – Cells &amp; Herds\nDO  - 10.1000/COLI\nSP  - 1\nEP  - 9\nER  - \n\nTY  - BOOK\nAU  - Doe, J\nER  -';
    const library = libraryFixture('%! README\n');
    library.write('a.ris', `\uFEFF${ris.replaceAll('\n', '\r\n')}`);
    await library.add();
    expect(await library.papers()).toMatchObject([paper]);
    expect(library.warnings).toEqual(['Skipped ./a.ris:13: the reference has no title.']);
  });

  it('CSL JSON', async () => {
    const item = {
      id: 'dam04',
      type: 'article-journal',
      title: 'Growth of <i>E. coli</i> at p < 0.05',
      author: [
        { family: 'Dam', given: 'Jan', 'non-dropping-particle': 'van' },
        { literal: 'World Health Organization' },
      ],
      issued: { 'date-parts': [['2004', 5]] },
      'container-title': 'Cells & Herds',
      DOI: '10.1000/COLI',
      page: '1–9',
    };
    const library = libraryFixture(
      `%! a.json\n${JSON.stringify([item, { id: 'x' }])}\n%! cut.json\n[{"issued": `,
    );
    await library.add();
    expect(await library.papers()).toMatchObject([{ ...paper, sourceIds: ['dam04'] }]);
    expect(library.warnings).toEqual([
      expect.stringContaining('item 2 of ./a.json'),
      expect.stringContaining('Skipped ./cut.json'),
    ]);
  });

  it.each([
    ['/home/a/Doe - 2001.pdf;/home/a/page.html', ['/home/a/Doe - 2001.pdf']],
    [String.raw`D\:\\Papers\\a\;b.pdf`, [String.raw`D:\Papers\a;b.pdf`]],
    [String.raw`C:\Papers\a.pdf`, [String.raw`C:\Papers\a.pdf`]],
    [
      String.raw`Snapshot:files/1/a.html:text/html;Full.pdf:C\:\\z\\a.PDF:application/pdf`,
      [String.raw`C:\z\a.PDF`],
    ],
    [':papers/a.pdf:PDF;:papers/b.pdf:PDF', ['papers/a.pdf', 'papers/b.pdf']],
    [String.raw`:C$\backslash$:/Users/M{\"{u}}ller/a{\_}b.pdf:pdf`, ['C:/Users/Müller/a_b.pdf']],
    ['::', []],
  ])('the file field %s', (field, paths) => expect(pdfPathsIn(field)).toEqual(paths));
});

it("reads unarXive's lines, and passes over other JSON lines", async () => {
  const line = {
    paper_id: '2212.00001',
    metadata: {
      title: 'On\n  herds',
      authors_parsed: [['Author', 'Ann', '']],
      versions: [{ created: 'Wed, 7 Dec 2022 13:44:49 GMT' }],
    },
    body_text: [
      { text: 'Herds are large. Sheep number {{formula:1}}\nat night {{cite:a}}, {{cite:b}}. They sleep.' },
    ],
    bib_entries: {
      a: {
        bib_entry_raw: 'J. Doe, “Counting sheep at night,” Journal of Examples, 2001.',
        ids: { doi: '10.1000/a' },
      },
      c: { bib_entry_raw: 'R. Roe, “Sleep in large herds,” Journal of Examples, 2005.' },
    },
  };
  const library = libraryFixture(
    `%! arXiv_src.jsonl\n{broken\n${jsonLines([line])}%! log.jsonl\n{"loss": 1}`,
  );
  await library.add();
  expect(await library.edges()).toEqual([
    'On herds -> Counting sheep at night: Sheep number [MATH] at night [CITE] [OTHER].',
    'On herds -> Sleep in large herds',
  ]);
  expect(await library.papers()).toMatchObject([
    { arxiv: '2212.00001', year: 2022 },
    { doi: '10.1000/a' },
    { year: 2005 },
  ]);
  expect(library.warnings).toEqual(['Skipped ./arXiv_src.jsonl:1: it is not JSON.']);
});

describe('an export', () => {
  async function exported(drafts: boolean) {
    const ours = libraryFixture(
      `${THESIS}%! old/ms.tex\n${tex('An old paper', 'We count \\cite{x}.')}%! old/ms.bbl\n${BBL}`,
    );
    ours.write('plans.bib', '@article{p, title={Secret plans}, author={Me, My}, journal={In preparation}}');
    await ours.add();
    const theirs = libraryFixture('%! README\n');
    await exportLibrary(ours.home, theirs.folder, { drafts }, ours.job);
    await theirs.add();
    const text = ['papers', 'contexts']
      .map((name) => gunzipSync(readFileSync(theirs.path(`${name}.jsonl.gz`))))
      .join('');
    return { ours, theirs, text };
  }

  it('has nothing of a draft, and no path', async () => {
    const { ours, theirs, text } = await exported(false);
    expect(await theirs.edges()).toEqual(['An old paper -> Counting sheep at night: We count [CITE].']);
    expect(text).not.toMatch(/Secret|My thesis|Sheep help|ms\.tex/);
    await expect(exportLibrary(ours.home, theirs.folder, {}, ours.job)).rejects.toThrow('--force');
  });

  it('keeps drafts as drafts when they are asked for', async () => {
    const { ours, theirs } = await exported(true);
    expect(await theirs.edges()).toEqual(await ours.edges());
    expect((await theirs.papers()).filter(({ draft }) => draft)).toMatchObject([{ title: 'My thesis' }]);
    expect(await listSources(theirs.home)).toMatchObject([{ kind: 'dataset', papers: 6, citations: 3 }]);
  });
});
