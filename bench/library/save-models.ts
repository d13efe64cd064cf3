// The last step of retraining, again and again, for a benchmark to kill: write a checkpoint, and adopt it.
import { join } from 'node:path';
import { SHIPPED_NETWORKS } from '../../model/networks';
import { readCheckpoint, writeCheckpoint } from '../../model/training/checkpoint';
import { locateHome } from '../../server/home';
import { adoptModel, NETWORKS_FILE, newModelFolder, readRankers } from '../../server/recommend/stored-model';

const home = locateHome();
const [checkpoint, rankers] = [await readCheckpoint(SHIPPED_NETWORKS), readRankers()];
for (let round = 0; round < Number(process.argv[2]); round++) {
  const name = newModelFolder(home);
  await writeCheckpoint(join(home.models, name, NETWORKS_FILE), checkpoint);
  await adoptModel(home, name, rankers);
}
