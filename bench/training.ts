// Training speed against the PyTorch yardstick, on one network: see docs/gpu.md.
import { execFileSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { keyOf, RESERVED } from '../model/autocite/lexicon';
import { OUR_NCN } from '../model/ncn/config';
import { type BackendName, startBackend } from '../model/runtime/backend';
import { plannersFor } from '../model/training/planners';
import type { Recipe } from '../model/training/recipe';
import { Stepper } from '../model/training/stepper';
import { wholeTarget } from '../model/training/targets';
import { Trainer } from '../model/training/trainer';
import { locateHome } from '../server/home';
import { gpuFolder } from '../server/sources/gpu/downloads';
import { type Protocol, readProtocol } from './models/protocol';
import { type Variant, VARIANTS } from './models/variants';

const USAGE = `usage: npm run bench:training -- NETWORK_DIR [--yardstick torch_yardstick.py] [--python python3]
  [--backend wasm] [--threads N] [--epochs 10] [--target AUC,PERPLEXITY] [--only published|ours]`;
const YARDSTICK_EPOCHS = 10;
const YARDSTICK_WORDS = 10_000;
/** Our configuration's learning rate falls to zero over this many. */
const RACE_EPOCHS = 1;
const CHECKS_PER_EPOCH = 8;

const withRecipe = ({ config, recipe }: Variant, changes: Partial<Recipe>): Variant => ({
  config,
  recipe: { ...recipe, ...changes },
});

const { repaired, ours } = VARIANTS;
// Sample sizes, rates and dropout were chosen on edges held out of aan's library, not on its test edges.
/** With fewer sampled words, or no dropout in the decoder, it overfits before the tenth epoch. */
const PUBLISHED = withRecipe(repaired, {
  sampledWords: 1024,
  dropRates: { ...repaired.recipe.dropRates, decoder: 0.15 },
});
/** The shipped recipe adapts trained weights to unseen papers. This one learns every sentence of one network. */
const OURS = withRecipe(ours, {
  targets: 'all',
  // Links are learnt long before wording, so an epoch of them comes with four of sentences.
  batchSize: 32,
  sentences: 128,
  learningRate: 6e-3,
  residuals: repaired.recipe.residuals,
  paces: { pieces: 0.3, pieceWeights: 2, projections: 0.1, scalars: 3 },
  dropRates: { pieces: 0.15, residuals: 0.1, links: 0, decoder: 0.1 },
});

/** Times are totals so far, without evaluation. */
interface Standing {
  epochs: number;
  seconds: number;
  cpuSeconds: number;
  auc: number;
  perplexity: number;
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    yardstick: { type: 'string' },
    python: { type: 'string', default: 'python3' },
    backend: { type: 'string', default: 'wasm' },
    threads: { type: 'string', default: String(availableParallelism()) },
    epochs: { type: 'string', default: String(YARDSTICK_EPOCHS) },
    target: { type: 'string' },
    only: { type: 'string' },
  },
});
if (positionals.length !== 1) throw new Error(USAGE);
const [folder] = positionals;

function show(name: string, standing: Standing, edges: number): Standing {
  const { epochs, seconds, cpuSeconds, auc, perplexity } = standing;
  const rate = (time: number): string => ((epochs * edges) / time).toFixed(0);
  console.log(
    `${name}, epoch ${epochs}: ${seconds.toFixed(1)} s, ${rate(seconds)} edges a second, ${rate(cpuSeconds)} a CPU second,`,
    `AUC ${auc.toFixed(4)}, perplexity ${perplexity.toFixed(1)}`,
  );
  return standing;
}

function runYardstick(script: string, edges: number): Standing {
  const device = options.backend === 'wasm' ? 'cpu' : 'cuda';
  const args = [script, folder, '--epochs', options.epochs, '--threads', options.threads, '--device', device];
  // As its author advises: this spares it many page faults.
  const env = { ...process.env, MALLOC_MMAP_MAX_: '0', MALLOC_TRIM_THRESHOLD_: '4000000000' };
  const lines = execFileSync(options.python, args, { env, encoding: 'utf8' }).trim().split('\n');
  let [seconds, cpuSeconds] = [0, 0];
  const standings = lines.map((line) => {
    const { epoch, edgesPerSecond, edgesPerCpuSecond, auc, perplexity } = JSON.parse(line);
    seconds += edges / edgesPerSecond;
    cpuSeconds += edges / edgesPerCpuSecond;
    return show('yardstick', { epochs: epoch, seconds, cpuSeconds, auc, perplexity }, edges);
  });
  return standings.at(-1)!;
}

/** As many words as the yardstick has, the rare ones too: a smaller lexicon would flatter our perplexity. */
function commonestWords({ network }: Protocol): string[] {
  const counts = new Map<string, number>();
  for (const { text } of network.edges)
    for (const key of wholeTarget(text).map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const words = [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word);
  return [...new Set([...RESERVED, ...words])].slice(0, YARDSTICK_WORDS);
}

/** Trains from untrained weights. The clock includes reading the network and preparing it. */
async function* train(
  { config, recipe }: Variant,
  epochs: number,
  checksPerEpoch: number,
): AsyncGenerator<Standing> {
  let [seconds, cpuSeconds] = [0, 0];
  async function timed<T>(work: () => Promise<T>): Promise<T> {
    const [started, cpuStarted] = [performance.now(), process.cpuUsage()];
    const result = await work();
    const { user, system } = process.cpuUsage(cpuStarted);
    seconds += (performance.now() - started) / 1e3;
    cpuSeconds += (user + system) / 1e6;
    return result;
  }
  const [protocol, trainer, stepper] = await timed(async () => {
    const protocol = readProtocol(folder, true);
    const start = { autocite: config, ncn: OUR_NCN, words: commonestWords(protocol) };
    const trainer = new Trainer(protocol.graph, start, { ...recipe, lexiconSize: YARDSTICK_WORDS });
    return [protocol, trainer, new Stepper(trainer, plannersFor(Number(options.threads)))] as const;
  });
  try {
    for (let check = 1; check <= epochs * checksPerEpoch; check++) {
      const end = Math.round((check * trainer.stepsPerEpoch) / checksPerEpoch);
      await timed(() => stepper.run(end, (step) => step / (epochs * trainer.stepsPerEpoch)));
      const { auc } = await protocol.auc(trainer.autocite);
      const perplexity = await protocol.perplexity(trainer.autocite);
      yield { epochs: check / checksPerEpoch, seconds, cpuSeconds, auc, perplexity };
    }
  } finally {
    stepper.dispose();
    trainer.dispose();
  }
}

function compare(what: string, ours: Standing, theirs: Standing, theirShare: number): void {
  const times = (clock: 'seconds' | 'cpuSeconds'): string =>
    ((theirShare * theirs[clock]) / ours[clock]).toFixed(2);
  console.log(
    `${what}: ${times('seconds')} times as fast as the yardstick, ${times('cpuSeconds')} times by CPU time`,
  );
}

const edges = readProtocol(folder).network.edges.length;
const yardstick = options.yardstick ? runYardstick(options.yardstick, edges) : undefined;
const settings = { threads: Number(options.threads), packages: gpuFolder(locateHome()) };
console.log(`${options.backend} on ${await startBackend(options.backend as BackendName, settings)}`);

if (options.only !== 'ours') {
  let last: Standing | undefined;
  for await (const standing of train(PUBLISHED, Number(options.epochs), 1))
    last = show('published', standing, edges);
  if (yardstick && last) compare('Published configuration', last, yardstick, 1);
}

if (options.only !== 'published') {
  const isComplete = yardstick?.epochs === YARDSTICK_EPOCHS;
  const [auc, perplexity] =
    options.target?.split(',').map(Number) ?? (isComplete ? [yardstick.auc, yardstick.perplexity] : []);
  if (!perplexity)
    throw new Error(
      `The race needs ${YARDSTICK_EPOCHS} epochs of the yardstick, or their result as --target.`,
    );
  let matched: Standing | undefined;
  for await (const standing of train(OURS, RACE_EPOCHS, CHECKS_PER_EPOCH)) {
    show('ours', standing, edges);
    if (standing.auc >= auc && standing.perplexity <= perplexity) matched = standing;
    if (matched) break;
  }
  if (!matched) console.log(`Our configuration did not reach AUC ${auc} and perplexity ${perplexity}.`);
  else if (yardstick)
    compare(
      `Our configuration, to its quality after ${YARDSTICK_EPOCHS} epochs`,
      matched,
      yardstick,
      YARDSTICK_EPOCHS / yardstick.epochs,
    );
}
