import { existsSync, mkdirSync, readdirSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { locateHome } from '../../server/home';
import { Workspace } from '../../server/project/workspace';
import { Catalogue } from '../../server/recommend/catalogue';
import { citedNode } from '../../server/recommend/graph-nodes';
import { LibraryIndex } from '../../server/recommend/index/library-index';
import { replaceRevision } from '../../server/recommend/index/revision-folder';
import { Recommender } from '../../server/recommend/recommender';
import { refreshIndex } from '../../server/recommend/refresh-index';
import { readCodes, worthEncoding } from '../../server/recommend/stored-codes';
import { loadModel } from '../../server/recommend/stored-model';
import { expectClose, lacks, packages } from '../runtime/backends';
import { commandIn } from '../support/command';
import { fixture } from '../support/fixture';
import { addField, autocite, jsonLines, METHODS } from './field';

const CITED = 270;
const DOCUMENT =
  '\\documentclass{article}\\begin{document}For tracking birds we use Garply~\\cite{‸}.\\end{document}';

/** A library in which enough papers are cited often enough to be encoded ahead. */
function wellCited() {
  const project = fixture(DOCUMENT);
  const papers = Array.from({ length: CITED + 3 }, (_, i) => ({
    id: `p${i}`,
    title: `Part ${i} of a study of ${METHODS[i % 8][1]}`,
    authors: [`Author${i}, A.`],
  }));
  const contexts = [0, 1, 2].flatMap((citer) =>
    papers.slice(0, CITED).map(({ id }, i) => ({
      citing: `p${CITED + citer}`,
      cited: id,
      text: `In trial ${citer} we use ${METHODS[i % 8][0]} ${i} [CITE].`,
    })),
  );
  project.write('data/papers.jsonl', jsonLines(papers));
  project.write('data/contexts.jsonl', jsonLines(contexts));
  const { stderr } = autocite(project.home, 'add', project.path('data'));
  expect(stderr).toBe(`Encoded the ${CITED} most cited papers (wasm).\n`);
  return { project, home: locateHome(project.home) };
}

async function storedAndFresh(home) {
  const library = new LibraryIndex(await refreshIndex(home));
  const { networks } = (await loadModel(home)).codes;
  onTestFinished(() => networks.dispose());
  const [numbers, catalogue] = [worthEncoding(library), new Catalogue([], library)];
  const stored = numbers.map(readCodes(home, library, networks.version)!);
  return {
    networks,
    stored,
    fresh: numbers.flatMap((number) => networks.encode([citedNode(catalogue, number)])),
  };
}

async function serve({ home, cursor }) {
  const recommender = new Recommender(locateHome(home));
  onTestFinished(() => recommender.dispose());
  await recommender.settled();
  const workspace = new Workspace();
  const rank = () =>
    recommender
      .advise(workspace.manuscriptOf(cursor.file))
      .rank(workspace.cursorAt(cursor.file, cursor.offset), { limit: 10 });
  return { recommender, rank };
}

describe('the codes of the most cited papers', () => {
  it('are those that would be made on demand, serve requests, and go with their library', async () => {
    const { project, home } = wellCited();
    const { stored, fresh } = await storedAndFresh(home);
    expect(stored).toHaveLength(CITED);
    expect(stored.map(String)).toEqual(fresh.map(String));

    const { recommender, rank } = await serve(project);
    const encode = vi.spyOn(recommender.networks!, 'encode');
    expect(rank()[0].paper.title).toContain('tracking migrating birds');
    // Only the three citing papers can be without a code.
    expect(encode.mock.calls.flat(2).length).toBeLessThanOrEqual(3);

    autocite(project.home, 'library', 'remove', project.path('data'));
    expect(existsSync(join(home.cache, 'codes'))).toBe(false);
  });

  it.skipIf(lacks('webgpu') || process.platform === 'win32')(
    'give the same scores when a GPU made them',
    { timeout: 120_000 },
    async () => {
      const { project, home } = wellCited();
      const node = join(home.root, 'gpu/node/bin/node');
      mkdirSync(dirname(node), { recursive: true });
      writeFileSync(node, `#!/bin/sh\necho '${process.execPath}'\n`, { mode: 0o755 });
      symlinkSync(join(packages!, 'node_modules'), join(home.root, 'gpu/node_modules'));
      // The first process passes for Electron, and so must hand the work to a plain Node.
      project.write('electron.cjs', "if (!process.send) process.versions.electron = '39.0.0';");
      const inElectron = commandIn(project, { NODE_OPTIONS: `--require "${project.path('electron.cjs')}"` });
      expect(await inElectron('library', 'encode', '--backend', 'webgpu')).toMatchObject({
        code: 0,
        errors: expect.stringContaining('(webgpu).'),
      });
      const { networks, stored, fresh } = await storedAndFresh(home);
      const manuscript = { id: '', title: 'Birds', authors: [], references: [], citers: [], contexts: [] };
      const [ours, theirs] = [stored, fresh].map((codes) =>
        networks.score({ manuscript, sentence: 'We track birds with Garply [CITE].' }, codes),
      );
      expectClose(ours.autocite, theirs.autocite, 'AutoCite', 2e-3);
      expectClose(ours.ncn!, theirs.ncn!, 'NCN', 2e-3);
    },
  );
});

describe('the index on disk', () => {
  it('serves on while another process replaces it, and leaves no earlier file behind', async () => {
    const project = fixture(DOCUMENT);
    addField(project.home, 12);
    const { recommender, rank } = await serve(project);
    const folder = join(locateHome(project.home).cache, 'index');
    writeFileSync(join(folder, 'killed.partial'), '');
    utimesSync(join(folder, 'killed.partial'), 0, 0);
    addField(project.home, 14);
    expect(readdirSync(folder)).toHaveLength(1);
    expect(rank()[0].paper.title).toBe('Notes on the eighth open problem');
    expect(recommender.status.papers).toBe(20);
    await recommender.reload();
    expect(recommender.status.papers).toBeGreaterThan(20);
  });

  it('is not replaced by a slow writer whose library has changed meanwhile', async () => {
    const folder = join(fixture(DOCUMENT).home, 'index');
    await replaceRevision(folder, { revision: 'new' }, async () => true);
    await replaceRevision(folder, { revision: 'old' }, async () => false);
    expect(readdirSync(folder)).toEqual(['new.bin']);
  });
});
