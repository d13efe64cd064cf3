import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, expect, test } from 'vitest';
import { loadNetworks } from '../../model/networks';
import { alone } from './support';

const paper = (title: string, ...authors: string[]) => alone({ id: title, title, authors });
const papers = [
  paper('Adam: A Method for Stochastic Optimization', 'Kingma, Diederik', 'Ba, Jimmy'),
  paper('Basic local alignment search tool', 'Altschul, Stephen'),
  paper('Neural Machine Translation by Jointly Learning to Align and Translate', 'Bahdanau, Dzmitry'),
  paper('Observation of Gravitational Waves from a Binary Black Hole Merger', 'Abbott, Benjamin'),
];
const manuscript = paper('Notes');
const best = (scores) => scores.indexOf(Math.max(...scores));
let networks;

beforeAll(async () => {
  networks = await loadNetworks();
});

test.each([
  ['We train all parameters with the Adam optimiser [CITE]', 0],
  ['Homologous protein sequences were found with BLAST [CITE].', 1],
  ['Attention made neural translation of long sentences possible [CITE].', 2],
])('by titles alone, both networks answer %j', (sentence, answer) => {
  const { autocite, ncn } = networks.score({ manuscript, sentence }, networks.encode(papers));
  expect([best(autocite), best(ncn)]).toEqual([answer, answer]);
});

test('AutoCite also knows a field that it was not trained on', () => {
  const sentence = 'The detection of gravitational radiation from two black holes [CITE]';
  expect(best(networks.score({ manuscript, sentence }, networks.encode(papers)).autocite)).toBe(3);
});

test('without a sentence, the manuscript and its references decide', () => {
  const codes = networks.encode(papers);
  const citing = {
    ...manuscript,
    references: [
      paper('Profile hidden Markov models of protein families'),
      paper('MUSCLE: multiple sequence alignment with high accuracy and high throughput'),
    ],
  };
  expect(networks.score({ manuscript: citing }, codes).ncn).toBeUndefined();
  expect(best(networks.score({ manuscript: citing }, codes).autocite)).toBe(1);
  expect(best(networks.score({ manuscript: paper('Spins of merging neutron stars') }, codes).autocite)).toBe(
    3,
  );
});

test("a paper's scores do not depend on the papers asked about with it", () => {
  const cited = {
    ...papers[1],
    citers: papers.slice(2),
    contexts: ['Hits came from BLAST [CITE].', '[CITE] align sequences.'],
  };
  const query = { manuscript, sentence: 'Sequences were aligned [CITE].' };
  const together = networks.score(query, networks.encode([papers[0], cited, papers[2]]));
  const single = networks.score(query, networks.encode([cited]));
  expect([single.autocite[0], single.ncn[0]]).toEqual([together.autocite[1], together.ncn[1]]);
});

test.each(['', '   ', '基于深度学习的引文推荐 🙂', '[CITE] [UNKNOWN] | $x_1$', 'word '.repeat(5000)])(
  'odd text (%#) gives finite scores and leaves no tensor behind',
  (text) => {
    const tensors = tf.memory().numTensors;
    const odd = { ...paper(text, text), abstract: text, contexts: [text], references: [paper(text)] };
    const { autocite, ncn } = networks.score(
      { manuscript: odd, sentence: `${text} [CITE]`, before: text },
      networks.encode([odd]),
    );
    const query = { manuscript: odd, paper: odd, names: [text], before: text };
    const written = networks.write(query, ['', '[CITE]']);
    expect(
      [
        ...autocite,
        ...ncn,
        ...networks.likelihood(query, ['', 'See [CITE].']),
        ...written.map(({ score }) => score),
      ].every(Number.isFinite),
    ).toBe(true);
    expect(written.map(({ text }) => text).join()).not.toMatch(/\[(?!CITE)|\|/);
    expect(tf.memory().numTensors).toBe(tensors);
  },
);

test('sentences continue each prefix, cite once and copy words that the decoder has never seen', () => {
  const query = {
    manuscript,
    paper: paper('A Hierarchical Model for Detecting Exoplanets in K2 Photometry'),
    names: [],
  };
  const prefixes = ['[CITE] propose', 'Earlier work'];
  const texts = networks.write(query, prefixes).map(({ text }) => text);
  for (const prefix of prefixes) expect(texts.some((text) => text.startsWith(prefix))).toBe(true);
  for (const text of texts) expect(text.split('[CITE]')).toHaveLength(2);
  expect(texts[0]).toMatch(/^\[CITE\] propose .*exoplanets.*\.$/);
});

test('the decoder takes no long run of words from an abstract', () => {
  const claim =
    'a simple sampling scheme for estimating the masses of distant galaxy clusters from weak lensing maps';
  const cited = { ...paper('Weighing clusters'), abstract: `We present ${claim}.` };
  const written = networks.write({ manuscript, paper: cited, names: [] }, ['[CITE] present']);
  const runs = claim
    .split(' ')
    .flatMap((_, i, words) => (i + 7 <= words.length ? words.slice(i, i + 7).join(' ') : []));
  expect(written[0].text).toContain('sampling scheme');
  expect(runs.filter((run) => written.some(({ text }) => text.includes(run)))).toEqual([]);
});

test('a true, fluent sentence is likelier than a shuffled one or one about another paper', () => {
  const [fitting, ...others] = networks.likelihood({ manuscript, paper: papers[0], names: [] }, [
    '[CITE] propose a method for stochastic optimization.',
    '[CITE] method for a optimization propose stochastic.',
    '[CITE] propose a method for sequence alignment.',
  ]);
  expect(fitting).toBeGreaterThan(Math.max(...others));
});
