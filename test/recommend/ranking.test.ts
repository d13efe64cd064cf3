import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { locateHome } from '../../server/home';
import { Workspace } from '../../server/project/workspace';
import { Recommender } from '../../server/recommend/recommender';
import { type Fixture, fixture } from '../support/fixture';
import { addField, autocite, jsonLines } from './field';

const BIB = readFileSync('examples/survey/references.bib', 'utf8');
const paper = (body: string, bib = BIB) => {
  const project = fixture(
    `\\documentclass{article}\n\\begin{document}\n${body}\n\\bibliography{refs}\n\\end{document}\n`,
  );
  project.write('refs.bib', bib);
  return project;
};
const entry = (key: string, title: string, author = 'Doe, Jane', year = 2015) =>
  `@article{${key}, title={${title}}, author={${author}}, year={${year}}}\n`;
const OTHERS =
  entry('a1', 'Soil erosion on terraced slopes', 'Roe, Ann') +
  entry('a2', 'A grammar of coastal dialects', 'Poe, Ben') +
  entry('a3', 'Pricing rare options', 'Moe, Cy');

async function open({ home, cursor }: Fixture) {
  const recommender = new Recommender(locateHome(home));
  onTestFinished(() => recommender.dispose());
  await recommender.settled();
  const workspace = new Workspace();
  const advisor = recommender.advise(workspace.manuscriptOf(cursor.file));
  const rank = (filter?: string) =>
    advisor.rank(workspace.cursorAt(cursor.file, cursor.offset), { limit: 10, filter });
  return { advisor, rank, recommender };
}

describe('with a .bib of titles alone', () => {
  it.each([
    ['a title word', 'Landslides follow the erosion of soil', 'a1', /title matches/],
    ['an author', 'This was first noticed by Poe', 'a2', /you name Poe/],
    ['a nickname in the key', 'We use the agent Gato', 'reed2022gato', /key matches “Gato”/],
    ['an acronym of the title', 'We fit an HMM', 'x9', /./],
    ['meaning alone', 'Doctors treat tumours with drugs', 'x7', /./],
  ])('finds a paper by %s', async (_, sentence, key, reason) => {
    const bib =
      OTHERS +
      entry('reed2022gato', 'A generalist agent') +
      entry('x9', 'Hidden Markov models revisited') +
      entry('x7', 'Chemotherapy for cancer patients');
    const [first] = (await open(paper(`${sentence}~\\cite{‸}.`, bib))).rank();
    expect(first).toMatchObject({ key, reason: expect.stringMatching(reason) });
  });

  it('learns a nickname from an earlier citation, and says where', async () => {
    const body =
      '\\section{One}\nWe build on Pequod~\\cite{a3}. Slopes erode~\\cite{a1}.\n\\section{Two}\nOur cache is faster than Pequod~\\cite{‸}.';
    const [first] = (await open(paper(body, OTHERS))).rank();
    expect(first).toMatchObject({ key: 'a3', cited: true, reason: 'you cited it in Section 1 for “Pequod”' });
  });

  it('reads the words after a citation that opens its sentence', async () => {
    const [first] = (
      await open(paper('\\citet{‸} describes the grammar of several dialects.', OTHERS))
    ).rank();
    expect(first.key).toBe('a2');
  });

  it('leaves out the keys in the command, and narrows by author and short year', async () => {
    const { rank } = await open(
      paper(
        'Much is known~\\cite{a1,‸}.',
        OTHERS + entry('2003ApJ...594..665B', 'Probing dark energy', 'Blake, Chris', 2003),
      ),
    );
    expect(
      rank()
        .map(({ key }) => key)
        .sort(),
    ).toEqual(['2003ApJ...594..665B', 'a2', 'a3']);
    expect(rank('blake 03').map(({ key }) => key)).toEqual(['2003ApJ...594..665B']);
  });

  it('is not confident without a clue', async () => {
    const [first] = (await open(paper('See also~\\cite{‸}.'))).rank();
    expect(first.confident).toBe(false);
  });

  it('asks a section with a stock heading about the subject above it', async () => {
    const body = '\\section{Erosion of soil}\n\\subsection{Related Work}\nMuch is known.‸';
    const { advisor } = await open(paper(body, OTHERS + entry('meta', 'Generating related work sections')));
    expect(advisor.missed({ limit: 4, section: 1 })[0].key).toBe('a1');
  });

  it('does not call a second key of a cited paper missed', async () => {
    const { advisor } = await open(
      paper('Slopes erode~\\cite{a1}.', OTHERS + entry('twin', 'Soil Erosion on Terraced Slopes', 'Roe, A.')),
    );
    expect(
      advisor
        .missed({ limit: 10 })
        .map(({ key }) => key)
        .sort(),
    ).toEqual(['a2', 'a3']);
  });
});

describe('with a library', () => {
  const cited = entry('one', 'Notes on the first open problem', 'AuthorA, A.', 2010);

  it('finds a paper by what others cite it for', async () => {
    const project = paper('We forecast river floods with Frobnik~\\cite{‸}.', OTHERS);
    addField(project.home, 12);
    const [first] = (await open(project)).rank();
    expect(first).toMatchObject({
      key: undefined,
      paper: { title: 'Notes on the third open problem' },
      reason: expect.stringMatching(/^others cite it for/),
    });
  });

  it('puts a paper that was just added, with a title alone, above well-cited ones', async () => {
    const project = paper('Glaciers calve faster in warm fjords~\\cite{‸}.', OTHERS);
    addField(project.home, 40);
    project.write('new.bib', entry('new', 'Calving of glaciers in warming fjords', 'Loe, Di'));
    autocite(project.home, 'add', project.path('new.bib'));
    const [first] = (await open(project)).rank();
    expect(first).toMatchObject({
      key: undefined,
      paper: { title: 'Calving of glaciers in warming fjords' },
    });
  });

  it('finds missed work through the references, and offers a paper of the .bib once', async () => {
    const project = paper('Sentences were aligned~\\cite{one}. More~\\cite{‸}.', cited);
    addField(project.home, 12);
    const { advisor, rank } = await open(project);
    const together = advisor
      .missed({ limit: 20 })
      .filter(({ reason }) => reason === 'cited with 1 of your references');
    expect(together.map(({ paper, via }) => `${paper.authors} ${via}`).sort()).toEqual([
      'AuthorB, A. one',
      'AuthorC, A. one',
      'AuthorD, A. one',
    ]);
    expect(rank('first open').map(({ key }) => key)).toEqual(['one']);
  });

  it('rebuilds a damaged index, and falls back from a damaged model', async () => {
    const project = paper('We track migrating birds with Garply~\\cite{‸}.', OTHERS);
    addField(project.home, 12);
    const { cache, models } = locateHome(project.home);
    const index = join(cache, 'index', readdirSync(join(cache, 'index'))[0]);
    writeFileSync(index, readFileSync(index).fill(7, 20_000, 900_000));
    project.write(join('..', 'home', 'models', 'current'), 'lost');
    const { rank, recommender } = await open(project);
    expect(rank()[0].paper.title).toBe('Notes on the eighth open problem');
    expect(recommender.status).toMatchObject({
      model: 'shipped',
      problem: expect.stringContaining('damaged'),
    });
    expect(readdirSync(models)).toEqual(['current']);
  });
});

describe('autocite suggest', () => {
  it('prints suggestions with sentences for the example', () => {
    const { stdout } = autocite(fixture('Text.').home, 'suggest', 'examples/survey/main.tex', '--json');
    const { suggestions } = JSON.parse(stdout);
    expect(suggestions).toHaveLength(5);
    for (const { key, sentence } of suggestions) expect(sentence).toContain(`{${key}}`);
  });

  it('answers each query as if it were alone', () => {
    const project = fixture('Text.');
    addField(project.home, 12);
    const queries = [
      {
        id: 'local',
        title: 'A study',
        cited: ['m0'],
        context: 'We segment kidney scans with Quuxnet [CITE].',
      },
      { id: 'missing', title: 'A study', cited: ['m4', 'm5'] },
      { id: 'sentence', title: 'A study', cited: ['m0'], paper: 'm2' },
    ];
    const answer = (rows: object[]) => {
      project.write('queries.jsonl', jsonLines(rows));
      return autocite(project.home, 'suggest', '--queries', project.path('queries.jsonl'))
        .stdout.trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    };
    const [local, missing, sentence] = answer(queries);
    expect(local.papers[0]).toBe('m1');
    expect(local.papers).not.toContain('m0');
    expect(missing.papers.slice(0, 2).sort()).toEqual(['m6', 'm7']);
    expect(sentence.sentence.split('[CITE]')).toHaveLength(2);
    expect(answer(queries.toReversed())).toEqual([sentence, missing, local]);
  });

  it('names what is wrong with a call', () => {
    const { home, path } = paper('Text.');
    expect(autocite(home, 'suggest', `${path('main.tex')}:99:1`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('main.tex:99'),
    });
    expect(autocite(home, 'suggest', path('main.tex'), '--without', 'luck')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"luck"'),
    });
  });
});

describe('unpublished manuscripts in the library', () => {
  const draft = (author: string) =>
    String.raw`\documentclass{article}\title{Secret results on terraces}\author{${author}}\begin{document}
      \begin{abstract}We find a secret.\end{abstract} Terraces lose soil in every storm~\cite{a1}.\bibliography{refs}\end{document}`;

  it.each([
    ['Jane Doe', 'Jane Doe', ['Terraces lose soil in every storm [CITE].']],
    ['Richard Roe', 'Jane Doe', []],
    ['Richard Roe', '', []],
    ['', 'Jane Doe', []],
    ['Anonymous Author', 'Anonymous Author', []],
  ])('shows "%s" to "%s" only as their own, and never the abstract', async (author, reader, shown) => {
    const project = paper(
      `\\author{${reader}} Text‸.`,
      OTHERS + entry('secret', 'Secret results on terraces', author),
    );
    project.write('../earlier/main.tex', draft(author));
    project.write('../earlier/refs.bib', OTHERS);
    autocite(project.home, 'add', '--draft', project.path('../earlier'));
    const { advisor } = await open(project);
    expect(advisor.evidence(advisor.byKey('a1')!).sentences.map(({ text }) => text)).toEqual(shown);
    expect(JSON.stringify(advisor.evidence(advisor.byKey('secret')!))).not.toContain('We find');
  });
});
