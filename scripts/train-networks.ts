// Trains the shipped networks from the static word table.
// usage: tsx scripts/train-networks.ts [--backend B] [--minutes N] [--out FILE] NETWORK_DIR[:FIRST_YEAR]...
// With a year, only papers from that year on give their citations, as a licence may require.
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { corpusOf, type Network, readNetwork } from '../bench/models/network';
import { OURS } from '../model/autocite/config';
import { OUR_NCN } from '../model/ncn/config';
import { SHIPPED_NETWORKS } from '../model/networks';
import { type BackendName, startBackend } from '../model/runtime/backend';
import { writeCheckpoint } from '../model/training/checkpoint';
import { CitationGraph } from '../model/training/citation-graph';
import { isHeldOut } from '../model/training/held-out';
import { scaledRecipe } from '../model/training/recipe';
import { runTrainer } from '../model/training/train';
import { Trainer } from '../model/training/trainer';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    backend: { type: 'string', default: 'wasm' },
    minutes: { type: 'string', default: '60' },
    out: { type: 'string', default: SHIPPED_NETWORKS },
  },
});

const all: Pick<Network, 'papers' | 'edges'> = { papers: [], edges: [] };
for (const source of positionals) {
  const [, folder, firstYear] = /^(.*?)(?::(\d{4}))?$/.exec(source)!;
  const { papers, edges } = readNetwork(folder);
  const shift = all.papers.length;
  all.papers = all.papers.concat(papers);
  for (const { citing, cited, text } of edges)
    if (!firstYear || (papers[citing].year ?? 0) >= Number(firstYear))
      all.edges.push({ citing: citing + shift, cited: cited + shift, text });
}

// Large batches, and twice the usual share of sentences: the decoder starts from nothing.
const recipe = { ...scaledRecipe(2), sentences: 192, sampledWords: 2048 };

await startBackend(values.backend as BackendName, { threads: availableParallelism() });
const trainer = new Trainer(
  new CitationGraph(corpusOf(all), isHeldOut),
  { autocite: OURS, ncn: OUR_NCN },
  recipe,
);
await runTrainer(trainer, recipe.epochs * trainer.stepsPerEpoch, {
  seconds: 60 * Number(values.minutes),
  onProgress({ steps, loss, fraction }) {
    if (steps % 500 === 0 || fraction === 1)
      console.log(`${values.out}: step ${steps}, loss ${loss.toFixed(2)}`);
  },
});
await writeCheckpoint(values.out, await trainer.checkpoint());
process.exit();
