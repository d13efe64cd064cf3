// The AutoCite paper's protocol on one network. Prints a line of JSON for each variant.
// usage: npm run bench:autocite -- NETWORK_DIR [VARIANT...] [--epochs N] [--backend B]
//        npm run bench:autocite -- NETWORK_DIR --shipped [--from FILE]
// Variants are those of models/variants.ts, all by default, and start untrained. With --shipped, the shipped weights
// (or those of FILE) are measured before and after the training that `autocite train` gives them.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { OUR_NCN } from '../model/ncn/config';
import { LoadedNetworks, SHIPPED_NETWORKS } from '../model/networks';
import { startBackend } from '../model/runtime/backend';
import { type Checkpoint, readCheckpoint } from '../model/training/checkpoint';
import { runTrainer, trainNetworks } from '../model/training/train';
import { Trainer } from '../model/training/trainer';
import { readProtocol } from './models/protocol';
import { report, TRAINING_OPTIONS, useBackend } from './models/report';
import { type Variant, VARIANTS } from './models/variants';

const BLEU_SENTENCES = 200;
const DEFAULT_TRAINING_SECONDS = 360;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...TRAINING_OPTIONS,
    epochs: { type: 'string', default: '4' },
    shipped: { type: 'boolean' },
    from: { type: 'string', default: SHIPPED_NETWORKS },
  },
});
const [folder, ...chosen] = positionals;
const protocol = readProtocol(folder);

async function measureVariant(name: string, { config, recipe }: Variant): Promise<void> {
  await useBackend(values);
  const trainer = new Trainer(protocol.graph, { autocite: config, ncn: OUR_NCN }, recipe);
  await runTrainer(trainer, Number(values.epochs) * trainer.stepsPerEpoch, { seconds: Infinity });
  const links = recipe.linkWeight ? await protocol.auc(trainer.autocite) : {};
  const checkpoint = await trainer.checkpoint();
  trainer.dispose();
  const sentences = recipe.generationWeight
    ? await onCpu(checkpoint, (networks) => protocol.bleu(networks, BLEU_SENTENCES))
    : {};
  report({ variant: name, ...links, ...sentences });
}

async function onCpu<T>(
  checkpoint: Checkpoint,
  measure: (networks: LoadedNetworks) => T | Promise<T>,
): Promise<T> {
  await startBackend('wasm');
  const networks = new LoadedNetworks(checkpoint, '');
  const figures = await measure(networks);
  networks.dispose();
  return figures;
}

async function measureFile(name: string, file: string): Promise<void> {
  await onCpu(await readCheckpoint(file), async (networks) =>
    report({
      variant: name,
      ...(await protocol.auc(networks.autocite)),
      ...protocol.bleu(networks, BLEU_SENTENCES),
    }),
  );
}

if (values.shipped) {
  await measureFile('before training', values.from);
  const scratch = mkdtempSync(join(tmpdir(), 'autocite-bench-'));
  const to = join(scratch, 'networks.bin');
  await useBackend(values);
  await trainNetworks(protocol.graph.corpus, { from: values.from, to, seconds: DEFAULT_TRAINING_SECONDS });
  await measureFile('after training', to);
  rmSync(scratch, { recursive: true });
} else {
  for (const name of chosen.length ? chosen : Object.keys(VARIANTS))
    await measureVariant(name, VARIANTS[name as keyof typeof VARIANTS]);
}
process.exit();
