import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, expect, test } from 'vitest';
import { AutoCite } from '../../model/autocite/autocite';
import { linkLoss } from '../../model/autocite/link';
import { contextOf, Ncn, titleOf } from '../../model/ncn/ncn';
import { startBackend } from '../../model/runtime/backend';
import { range } from '../../model/runtime/bags';
import { CitationGraph } from '../../model/training/citation-graph';
import { QUIET } from '../../model/training/noise';
import { Parameters } from '../../model/training/parameters';
import { PublishedBatches } from '../../model/training/published-batches';
import { Random } from '../../model/training/random';
import { Targets } from '../../model/training/targets';
import { SMALL, tinyCorpus } from './support';

beforeAll(() => startBackend('wasm'));

const graph = new CitationGraph(tinyCorpus());
const targets = new Targets(graph, 'all', new Random());
const edges = [0, 4, 8, 30, 41];

/** Moves each variable along its own gradient, and compares the change in the loss with the one predicted. */
function expectTrueGradients(parameters, loss) {
  const variables = [...parameters.kinds.keys()];
  // Layers that start at zero would hide those before them.
  for (const variable of variables.filter(({ size }) => size < 5000)) {
    const random = new Random(variable.size);
    variable.assign(
      tf.add(
        variable,
        tf.tensor(
          Float32Array.from({ length: variable.size }, () => 0.2 * random.uniform() - 0.1),
          variable.shape,
        ),
      ),
    );
  }
  const { grads } = tf.variableGrads(loss, variables);
  for (const variable of variables)
    tf.tidy(() => {
      const slope = Math.hypot(...grads[variable.name].dataSync().filter(Boolean));
      const start = tf.clone(variable);
      const lossAt = (step) => {
        variable.assign(tf.add(start, tf.mul(grads[variable.name], step / slope)));
        return loss().dataSync()[0];
      };
      expect(slope).toBeGreaterThan(0);
      expect(Math.abs((lossAt(0.005) - lossAt(-0.005)) / 0.01 - slope)).toBeLessThan(0.05 * slope + 5e-4);
      variable.assign(start);
    });
  parameters.dispose();
}

test.each([
  ['ours', SMALL.autocite, 'softmax'],
  ['published', { ...SMALL.autocite, inductive: false, copying: false, activation: 'sigmoid' }, 'sigmoid'],
])('every weight of AutoCite, %s, gets its true gradient', (_, config, form) => {
  const parameters = new Parameters();
  const papers = Array.from({ length: graph.corpus.paperCount }, (_, i) => graph.paper(i).id);
  const network = new AutoCite(parameters, {
    ...SMALL,
    autocite: config,
    papers,
    words: targets.lexicon([], 20),
  });
  const batch = new PublishedBatches(graph, config, targets, new Random()).links(edges);
  const queries = batch.queries.map((query, i) => ({ ...query, sentence: graph.sentence(i) }));
  expectTrueGradients(parameters, () => {
    const sides = [network.encodeOuter(queries, QUIET), network.encodeInner(batch.papers, QUIET)];
    const importance = network.importance(...sides);
    const prompts = network.prompts(...sides, importance, batch.targets, QUIET);
    const surprise = network.decoder.surprise(
      prompts,
      range(edges.length),
      batch.targets.map(({ words }) => words),
      QUIET,
    );
    return tf.add(
      linkLoss(network.links(...sides, importance, QUIET), batch.labels, form),
      tf.mean(surprise),
    );
  });
});

test('every weight of NCN gets its true gradient', () => {
  const parameters = new Parameters();
  const network = new Ncn(parameters, SMALL.ncn);
  const { citing, cited } = graph.corpus;
  const contexts = edges.map((edge) =>
    contextOf({ manuscript: graph.paper(citing[edge]), sentence: graph.sentence(edge) }),
  );
  const titles = edges.map((edge) => titleOf(graph.paper(cited[edge])));
  const sample = { ids: range(40).map((i) => 2000 + i), logChances: new Float32Array(40).fill(-6) };
  expectTrueGradients(parameters, () => network.loss(contexts, titles, QUIET, sample));
});
