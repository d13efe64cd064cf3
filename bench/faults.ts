// Kills imports and retraining at random points, fills the disk and makes the home read-only, and checks that
// nothing is lost. docs/library.md has the results.
// usage: npm run bench:faults -- DATASET [imports|disk|checkpoints|training]... [--kills N] [--trainings N]
// A small library is cut from DATASET. Run `npm run build` first. `disk` needs Linux's `unshare`.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { fillDisk } from './library/full-disk';
import { killImports } from './library/kill-imports';
import { killCheckpoints, killTraining } from './library/kill-training';
import { cutVersions, type Trial } from './library/trial';
import type { Tally } from './reading/corpus';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { kills: { type: 'string', default: '100' }, trainings: { type: 'string', default: '20' } },
});
const [dataset, ...chosen] = positionals;
if (!dataset)
  throw new Error('usage: npm run bench:faults -- DATASET [imports|disk|checkpoints|training]...');

const parts: Record<string, (trial: Trial) => Promise<Tally[]>> = {
  imports: (trial) => killImports(trial, Number(values.kills)),
  disk: fillDisk,
  checkpoints: (trial) => killCheckpoints(trial, Number(values.kills)),
  training: (trial) => killTraining(trial, Number(values.trainings)),
};
const scratch = mkdtempSync(join(tmpdir(), 'autocite-faults-'));
try {
  const versions = await cutVersions(dataset, scratch);
  for (const [name, run] of Object.entries(parts)) {
    if (chosen.length && !chosen.includes(name)) continue;
    mkdirSync(join(scratch, name));
    for (const tally of await run({ folder: join(scratch, name), versions })) {
      tally.print(true);
      if (tally.failures.length) process.exitCode = 1;
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
