import { chmodSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { locateHome, type Home } from '../../server/home';
import { connect, writing } from '../../server/library/database';
import { EMPTY_REVISION, libraryRevision, readLibrary } from '../../server/library/read';
import type { SourceBatch } from '../../server/library/records';
import { listSources } from '../../server/library/sources';
import { extendSource, removeSources, replaceSource } from '../../server/library/write';
import { libraryFixture } from './support';

const BIB = '%! refs.bib\n@book{a, title={A book of examples}, author={Doe, Jane}, year=2001}';
const record = (id: string, title: string, more = {}) => ({
  id,
  paper: { title, authors: ['Doe, Jane'], year: 2001, ...more },
});
const runSql = (home: Home, sql: string) => connect(home, async (db) => db.exec(sql));

function store() {
  const library = libraryFixture(BIB);
  const put = (location: string, ...batches: SourceBatch[]) =>
    replaceSource(library.home, { location, kind: 'dataset' }, batches, library.job);
  return { ...library, put };
}

it('reads a missing library as empty, and makes no file', async () => {
  const { home, papers } = store();
  expect([await libraryRevision(home), await papers(), await listSources(home)]).toEqual([
    EMPTY_REVISION,
    [],
    [],
  ]);
  expect(existsSync(home.root)).toBe(false);
});

it('changes its revision with its contents only, and shares it with no other library', async () => {
  const [one, other] = [store(), store()];
  await one.put('a', { records: [record('1', 'First')] });
  await other.put('a', { records: [record('1', 'Second')] });
  const revision = await libraryRevision(one.home);
  expect(await libraryRevision(other.home)).not.toBe(revision);
  expect(await one.put('a', { records: [record('1', 'First')] })).toBe('unchanged');
  expect(await libraryRevision(one.home)).toBe(revision);
  expect(await one.put('a', { records: [record('1', 'Changed')] })).toBe('refreshed');
  expect(await libraryRevision(one.home)).not.toBe(revision);
});

it('joins papers through a record that has both their identifiers, and parts them when it is removed', async () => {
  const { put, papers, home, job } = store();
  await put('a', { records: [record('p', 'Early name', { arxiv: '0101.0001' })] });
  await put('b', { records: [record('j', 'Final title', { doi: '10.1000/x' })] });
  await put('c', { records: [record('both', 'Final title', { doi: '10.1000/x', arxiv: '0101.0001' })] });
  expect(await papers()).toMatchObject([{ title: 'Final title', sourceIds: ['p', 'j', 'both'] }]);
  await removeSources(home, ['c'], job);
  expect(await papers()).toMatchObject([{ title: 'Early name' }, { title: 'Final title' }]);
});

it("keeps a dataset's ids apart unless an identifier joins them", async () => {
  const { put, papers } = store();
  const doi = { doi: '10.1000/x' };
  await put('a', {
    records: [record('1', 'Twins'), record('2', 'Twins'), record('3', 'Same', doi), record('4', 'Same', doi)],
  });
  expect((await papers()).map(({ sourceIds }) => sourceIds)).toEqual([['1'], ['2'], ['3', '4']]);
});

it('takes the sentences of a link from one source, and drops a bare link beside them', async () => {
  const { put, edges } = store();
  const records = [record('1', 'Citing'), record('2', 'Cited')];
  const link = (text: string) => ({ citing: '1', cited: '2', text });
  await put('a', { records, citations: [link('')] });
  await put('b', { records, citations: [link('One [CITE].'), link('Two [CITE].')] });
  await put('c', { records, citations: [link('One [CITE] again.')] });
  expect(await edges()).toEqual(['Citing -> Cited: One [CITE].', 'Citing -> Cited: Two [CITE].']);
});

it('leaves nothing of a removed source in the file, nor of its earlier versions', async () => {
  const { put, home, job } = store();
  await put('a', { records: Array.from({ length: 500 }, (_, i) => record(`${i}`, `A secret idea ${i}`)) });
  await put('a', { records: [record('1', 'A shorter secret')] });
  await removeSources(home, ['a'], job);
  expect(readFileSync(home.library).includes('secret')).toBe(false);
});

it("keeps a service's abstract, but not at the cost of a retraction", async () => {
  const { papers, home, job } = store();
  const answer = (more = {}) =>
    extendSource(
      home,
      { location: 'a', kind: 'online' },
      { records: [record('1', 'One', more)], lookups: [] },
      job,
    );
  await answer({ abstract: 'Found.' });
  await answer();
  expect(await papers()).toMatchObject([{ abstract: 'Found.' }]);
  await answer({ retracted: true });
  expect(await papers()).toMatchObject([{ retracted: true }]);
});

it('keeps text as text', async () => {
  const { put, papers, home } = store();
  const title = `'); DROP TABLE records; -- \u0000 \ud800 😀`;
  await put(`it's "here"`, { records: [record("'", title)] });
  expect(await papers()).toMatchObject([{ title, sourceIds: ["'"] }]);
  expect(await listSources(home)).toMatchObject([{ location: `it's "here"` }]);
});

it('keeps the old source when its new reading fails or is cancelled, and serves it meanwhile', async () => {
  const { put, titles, home, job, cancel } = store();
  await put('a', { records: [record('1', 'Old')] });
  async function* reading(end: () => void) {
    yield { records: [record('1', 'New')] };
    expect(await titles()).toEqual(['Old']);
    end();
    yield { records: [record('2', 'Newer')] };
  }
  const replace = (end: () => void) =>
    replaceSource(home, { location: 'a', kind: 'dataset' }, reading(end), job);
  await expect(replace(() => expect.fail('cut off'))).rejects.toThrow('cut off');
  await expect(replace(() => cancel.abort())).rejects.toThrow('aborted');
  expect(await titles()).toEqual(['Old']);
});

it('shows a reader one state while a writer waits', async () => {
  const { put, titles, home } = store();
  await put('a', { records: [record('1', 'Old')] });
  let written;
  const seen = await readLibrary(home, async (library) => {
    written = put('a', { records: [record('1', 'New')] });
    // Time for the writer to try. On a busy machine it may not, and the test then holds all the same.
    await new Promise((resume) => setTimeout(resume, 150));
    return [...library.papers()];
  });
  await written;
  expect([seen[0].title, await titles()]).toEqual(['Old', ['New']]);
});

it('says that the disk is full, and keeps what it had', async () => {
  const { put, titles, home, job } = store();
  await put('a', { records: [record('1', 'Old')] });
  const fill = connect(home, (db) => {
    db.exec('PRAGMA max_page_count = 20');
    return writing(home, db, job, () =>
      db.exec("DELETE FROM records; INSERT INTO records VALUES (1, '', zeroblob(1000000))"),
    );
  });
  await expect(fill).rejects.toThrow(/library.sqlite cannot be written .*disk is full/);
  expect(await titles()).toEqual(['Old']);
});

it.skipIf(process.platform === 'win32')(
  'reads a read-only home, and says why it cannot add',
  async ({ skip }) => {
    const { put, titles, home, add } = store();
    await put('a', { records: [record('1', 'Old')] });
    chmodSync(dirname(home.root), 0o755);
    chmodSync(home.root, 0o555);
    const user = process.geteuid!();
    onTestFinished(() => {
      process.seteuid!(user);
      chmodSync(home.root, 0o755);
    });
    try {
      // Root, as in most containers, may write anywhere.
      if (user === 0) process.seteuid!('nobody');
      statSync(home.library);
    } catch {
      skip('there is no other user who can reach the temporary folder');
    }
    expect([await titles(), await add().catch(String)]).toEqual([
      ['Old'],
      expect.stringContaining('is read-only'),
    ]);
  },
);

it('says so when the home is a file', async () => {
  const { path, job } = store();
  const adding = replaceSource(locateHome(path('refs.bib')), { location: 'a', kind: 'dataset' }, [], job);
  await expect(adding).rejects.toThrow('point AUTOCITE_HOME at a folder');
});

it.each<[string, (home: Home) => unknown, RegExp]>([
  [
    'overwritten',
    (home) => writeFileSync(home.library, 'not a library, '.repeat(500)),
    /is damaged.*move it away/,
  ],
  [
    'cut off',
    (home) => writeFileSync(home.library, readFileSync(home.library).subarray(0, 9000)),
    /is damaged/,
  ],
  [
    'overwritten in the middle',
    (home) => writeFileSync(home.library, readFileSync(home.library).fill(7, 16384, 24576)),
    /is damaged/,
  ],
  ['of another program', (home) => runSql(home, 'PRAGMA user_version = 0'), /is damaged/],
  ['of a newer format', (home) => runSql(home, 'PRAGMA user_version = 2'), /newer AutoCite \(format 2/],
])('refuses a library that is %s, and leaves it untouched', async (_, spoil, message) => {
  const { add, papers, home } = store();
  await add();
  await spoil(home);
  const bytes = readFileSync(home.library);
  await expect(papers()).rejects.toThrow(message);
  await expect(add()).rejects.toThrow(message);
  expect(readFileSync(home.library).equals(bytes)).toBe(true);
});

it('opens a library of format 1, and adds to it', async () => {
  const { home, papers, edges, add, titles } = store();
  mkdirSync(home.root);
  await runSql(home, readFileSync(new URL('format-1.sql', import.meta.url), 'utf8'));
  expect(await papers()).toMatchObject([
    { title: 'A book of examples', sourceIds: ['doe2001'], abstract: 'Examples, collected.', draft: false },
    { title: 'My thesis', draft: true, root: '/papers/thesis.tex' },
  ]);
  expect(await edges()).toEqual(['My thesis -> A book of examples: As shown [CITE].']);
  await add();
  expect(await titles()).toEqual(['A book of examples', 'My thesis']);
});
