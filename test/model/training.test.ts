import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LoadedNetworks, loadNetworks } from '../../model/networks';
import { startBackend } from '../../model/runtime/backend';
import { writeCheckpoint } from '../../model/training/checkpoint';
import { CitationGraph } from '../../model/training/citation-graph';
import { scaledRecipe } from '../../model/training/recipe';
import { runTrainer, trainNetworks } from '../../model/training/train';
import { Trainer } from '../../model/training/trainer';
import { alone, NICKNAMES, SMALL, tinyCorpus, TOPICS } from './support';

const corpus = tinyCorpus();
const folder = mkdtempSync(join(tmpdir(), 'autocite-networks-'));
const file = join(folder, 'trained.bin');
const papers = TOPICS.map((_, i) => alone(corpus.paper(i)));
const manuscript = alone({ id: 'new', title: 'A new report', authors: [] });
let untrained, trained;

const scoresFor = (networks, nickname) =>
  networks.score({ manuscript, sentence: `[CITE] built the ${nickname} tool` }, networks.encode(papers));
const hits = (networks, signal) =>
  NICKNAMES.filter((nickname, i) => {
    const scores = scoresFor(networks, nickname)[signal];
    return scores[i] === Math.max(...scores);
  }).length;

beforeAll(async () => {
  await startBackend('wasm');
  const recipe = {
    ...scaledRecipe(0.15),
    learningRate: 0.02,
    titles: Infinity,
    dropRates: { pieces: 0, residuals: 0, links: 0, decoder: 0 },
    sampledWords: 64,
    residuals: { citations: 1, most: 8 },
  };
  const trainer = new Trainer(new CitationGraph(corpus), SMALL, recipe);
  untrained = new LoadedNetworks(await trainer.checkpoint(), '');
  await runTrainer(trainer, 120, { seconds: Infinity });
  const checkpoint = await trainer.checkpoint();
  trained = new LoadedNetworks(checkpoint, '');
  await writeCheckpoint(file, checkpoint);
  trainer.dispose();
}, 120_000);
afterAll(() => rmSync(folder, { recursive: true }));

test.each(['autocite', 'ncn'])('%s learns what others call a paper', (signal) => {
  expect(hits(untrained, signal)).toBeLessThan(4);
  expect(hits(trained, signal)).toBeGreaterThan(4);
});

test('the decoder learns to copy the subject from a title that it has never seen', () => {
  const paper = alone({ id: 'unseen', title: 'A study of zeolite catalysis', authors: [] });
  const query = { manuscript, paper, names: [] };
  const [right, wrong] = trained.likelihood(
    query,
    ['zeolite catalysis', 'catalysis zeolite'].map((subject) => `[CITE] built the apple tool for ${subject}`),
  );
  expect(right).toBeGreaterThan(wrong);
  expect(trained.write(query, ['[CITE] built the apple tool for'])[0].text).toMatch(/ for zeolite catalysis/);
});

test('a checkpoint gives the scores of the networks that wrote it', async () => {
  const loaded = await loadNetworks(file);
  for (const signal of ['autocite', 'ncn']) {
    const expected = scoresFor(trained, 'violin')[signal];
    const spread = Math.max(...expected) - Math.min(...expected);
    scoresFor(loaded, 'violin')[signal].forEach((score, i) =>
      expect(Math.abs(score - expected[i])).toBeLessThan(0.02 * spread),
    );
  }
});

test.each([
  ['empty', () => Buffer.alloc(0)],
  ['cut short', (bytes) => bytes.subarray(0, -100)],
  ['changed in one bit', (bytes) => bytes.fill(bytes[90_000] ^ 1, 90_000, 90_001)],
])('a file that is %s is refused by name', async (_, damage) => {
  const damaged = join(folder, 'damaged.bin');
  writeFileSync(damaged, damage(readFileSync(file)));
  await expect(loadNetworks(damaged)).rejects.toThrow(/damaged\.bin is damaged/);
});

test('retraining on a few bare links of drafts keeps what was learnt, and frees its tensors', async () => {
  const [to, tensors, fractions] = [join(folder, 'retrained.bin'), tf.memory().numTensors, []];
  const bare = { ...tinyCorpus({ isDraft: () => true }), sentence: () => '' };
  await trainNetworks(bare, {
    from: file,
    to,
    seconds: 1000,
    onProgress: ({ fraction }) => fractions.push(fraction),
  });
  expect(tf.memory().numTensors).toBe(tensors);
  expect(fractions.at(-1)).toBe(1);
  const [before, after] = [await loadNetworks(file), await loadNetworks(to)];
  expect(after.version).not.toBe(before.version);
  expect(hits(after, 'autocite')).toBeGreaterThan(4);
});

test('a cancelled training writes nothing', async () => {
  const [to, controller] = [join(folder, 'cancelled.bin'), new AbortController()];
  const training = trainNetworks(corpus, {
    from: file,
    to,
    seconds: 1000,
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  await expect(training).rejects.toThrow(/abort/);
  expect(existsSync(to)).toBe(false);
});
