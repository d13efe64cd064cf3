import { existsSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { assetPath } from '../../model/assets';
import { libraryFixture } from '../library/support';
import { addField } from '../recommend/field';
import { commandIn } from '../support/command';
import { fixture } from '../support/fixture';
import { pdfOf } from '../support/pdf';
import { startFakeServices } from './fake-services';

const entry = (name: string) =>
  `@book{${name}, title={All about ${name}}, author={Doe, Jane}, year=2001, doi={10.1000/${name}}}\n`;

function commandLine(source: string, env = {}) {
  const library = libraryFixture(source);
  return { ...library, run: commandIn({ ...library, home: library.home.root }, env) };
}

it('adds, lists and removes, with the sources that came in through another', async () => {
  const { run, path, titles } = commandLine(
    `%! paper/main.tex\n\\documentclass{article}\\begin{document}See \\cite{sheep}.\\bibliography{../refs}\\end{document}\n%! refs.bib\n${entry('sheep')}%! goats.bib\n${entry('goats')}`,
  );
  expect(await run('add', 'paper', 'goats.bib')).toMatchObject({
    code: 0,
    out: '3 sources added. The library has 3 papers and 1 citation.\n',
  });
  expect(JSON.parse((await run('library', 'list', '--json')).out).sources).toEqual([
    { location: path('goats.bib'), kind: 'bibliography', papers: 1, citations: 0, draft: false },
    { location: path('paper/main.tex'), kind: 'project', papers: 2, citations: 1, draft: true },
    {
      location: path('refs.bib'),
      kind: 'bibliography',
      via: path('paper/main.tex'),
      papers: 1,
      citations: 0,
      draft: false,
    },
  ]);
  expect(await run('library', 'remove', 'goats.bib', 'typo')).toMatchObject({
    code: 1,
    errors: expect.stringContaining('no source at typo'),
  });
  expect(await run('library', 'remove', 'paper')).toMatchObject({ code: 0, errors: '' });
  expect(await titles()).toEqual(['All about goats']);
});

it('loses nothing to writers that start at once on a new library', async () => {
  const animals = ['cats', 'dogs', 'eels', 'hens'];
  const { run, titles } = commandLine(animals.map((name) => `%! ${name}.bib\n${entry(name)}`).join(''));
  const runs = await Promise.all(animals.map((name) => run('add', `${name}.bib`)));
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(await titles()).toEqual(animals.map((name) => `All about ${name}`));
});

it('sends nothing before the user agrees', async () => {
  const services = await startFakeServices([
    {
      id: 'W1',
      title: 'All about sheep',
      authors: ['Jane Doe'],
      year: 2001,
      doi: '10.1000/sheep',
      abstract: 'Wool.',
    },
  ]);
  onTestFinished(async () => void (await services.close()));
  const { run, home, read } = commandLine(`%! refs.bib\n${entry('sheep')}`, services.env);
  expect((await run('expand', '--show-consent')).out).toContain(
    'DOIs, arXiv ids and titles of your references to OpenAlex',
  );
  expect(await run('expand', 'refs.bib')).toMatchObject({
    code: 1,
    errors: expect.stringContaining('Nothing was sent'),
  });
  expect([services.requests, existsSync(home.root)]).toEqual([[], false]);

  const { out } = await run('expand', '--abstracts', '--yes', '--events', '--', 'refs.bib');
  expect(JSON.parse(out.trim().split('\n').at(-1)!)).toMatchObject({
    type: 'result',
    data: { services: [{ found: 1, abstracts: 1 }] },
  });
  expect(read('refs.bib')).toBe(entry('sheep'));
});

it('opens no connection to read a PDF, retrain or export, in any of its threads and processes', async () => {
  const project = fixture('%! README\n');
  addField(project.home, 120);
  project.write('a.pdf', pdfOf([[[70, 700, 10, 'Sheep are counted at night. '.repeat(4)]]]));
  const run = commandIn(project, {
    NODE_OPTIONS: `--require ${JSON.stringify(assetPath('test/features/record-connections.cjs'))}`,
    CONNECTIONS: project.path('connections'),
  });
  expect((await run('add', 'a.pdf')).out).toContain('1 source added');
  expect((await run('train', '--minutes', '0.01')).out).toContain('held-out citations');
  expect((await run('library', 'export', 'shared')).out).toContain('Exported');
  expect(existsSync(project.path('connections'))).toBe(false);
});

it("lets no control character of someone else's file reach the terminal", async () => {
  const [clear, bell] = ['\u001b[2J', '\u0007'];
  const { run } = commandLine(
    `\\begin{document}Sheep \\cite{a${bell}}.\\bibliography{refs}\\end{document}\n%! refs.bib\n@misc{k${bell}, title={Sheep ${clear}}}\n@misc{b${clear}, title`,
  );
  for (const command of ['check', 'suggest', 'add']) {
    const { out, errors } = await run(command, 'main.tex');
    expect(out + errors).toContain('\ufffd');
    expect(out + errors).not.toMatch(/[^\P{Cc}\n]/u);
  }
});

it('takes a folder or a bare name for its document, and refuses what is none', async () => {
  const document = '\\documentclass{article}\\begin{document}\\end{document}\n';
  const { run } = commandLine(
    `%! one/main.tex\n${document}%! two/main.tex\n${document}%! one/main.pdf\n%PDF`,
  );
  const results = await Promise.all(
    ['one', 'one/main', '.', 'one/main.pdf'].map((name) => run('check', name)),
  );
  expect(results).toMatchObject([
    { code: 0, out: expect.stringMatching(/^one.main\.tex: /) },
    { code: 0, out: expect.stringMatching(/^one.main\.tex: /) },
    { code: 2, errors: expect.stringContaining('holds 2 documents. Name one') },
    { code: 2, errors: expect.stringContaining('main.pdf is not a LaTeX or .bib file') },
  ]);
});
