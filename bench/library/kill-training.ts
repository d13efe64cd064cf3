import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { assetPath } from '../../model/assets';
import { locateHome, type Home } from '../../server/home';
import { loadModel, retrainedName } from '../../server/recommend/stored-model';
import { Tally } from '../reading/corpus';
import { autocite, environment, startAutocite } from './command';
import { killWithin, stateOf, type Trial } from './trial';

export const SHORT_TRAINING = ['train', '--backend', 'wasm', '--minutes', '0.05'];
/** From the checkpoint's first byte until it is the model that serves. */
const SAVING_MS = 80;
const CHECKPOINT = /networks\.bin/;

export function saveModels(home: string, rounds: number): ChildProcess {
  const script = assetPath('bench/library/save-models.ts');
  return spawn(process.execPath, ['--import', 'tsx', script, `${rounds}`], {
    env: environment(home),
    stdio: 'inherit',
  });
}

/** A home with a retrained model, so that falling back to the shipped one counts as a loss. */
async function retrainedHome(folder: string): Promise<Home> {
  const home = locateHome(join(folder, 'home'));
  await once(saveModels(home.root, 1), 'exit');
  return home;
}

async function faultOfModel(home: Home): Promise<string | undefined> {
  const { problem, folder } = await loadModel(home);
  return problem ?? (folder ? undefined : 'the shipped model serves');
}

export async function killCheckpoints({ folder }: Trial, kills: number): Promise<Tally[]> {
  const home = await retrainedHome(folder);
  const served = new Tally('Killed checkpoint writes after which a whole retrained model served');
  let beforeSwap = 0;
  while (served.total < kills) {
    const last = retrainedName(home);
    const killed = await killWithin(saveModels(home.root, Infinity), SAVING_MS, {
      folder: home.models,
      file: CHECKPOINT,
    });
    const fault = killed ? await faultOfModel(home) : 'the writer failed by itself';
    served.count(!fault, fault ?? '');
    beforeSwap += Number(retrainedName(home) === last);
  }
  console.log(`${beforeSwap} kills came before the new model was swapped in`);
  return [served];
}

/** Every other kill waits for the checkpoint to be begun. */
export async function killTraining({ folder, versions: [version] }: Trial, kills: number): Promise<Tally[]> {
  const home = await retrainedHome(folder);
  autocite(home.root, 'add', version.folder);
  const start = performance.now();
  console.log(`Left alone: ${autocite(home.root, ...SHORT_TRAINING).trim()}`);
  const trainingMs = performance.now() - start;
  const kept = new Tally('Killed retrainings that left the library whole and a retrained model serving');
  for (let attempt = 0; kept.total < kills; attempt++) {
    const child = startAutocite(home.root, ...SHORT_TRAINING);
    const saving = { folder: home.models, file: CHECKPOINT };
    const killed = await (attempt % 2 ? killWithin(child, SAVING_MS, saving) : killWithin(child, trainingMs));
    if (!killed && child.exitCode === 0) continue;
    const state = await stateOf(home.root);
    const fault = killed
      ? state === version.state
        ? await faultOfModel(home)
        : state
      : 'retraining failed by itself';
    kept.count(!fault, fault ?? '');
  }
  return [kept];
}
