// The model that serves: the shipped one, or the last that retraining adopted. A retrained model is a folder that
// is never changed, and `current` names it, so a crash at any moment leaves the last good one in place.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { assetPath } from '../../model/assets';
import { Perceptron, type PerceptronWeights } from '../../model/ranker/perceptron';
import type { BackendName } from '../../model/runtime/packages';
import { readCheckpoint } from '../../model/training/checkpoint';
import { messageOf, UserError } from '../errors';
import type { Home } from '../home';
import { PaperCodes } from './paper-codes';
import type { Model, Rankers } from './ranking';

export const SHIPPED_RANKERS = 'model/weights/rankers.json';
export const NETWORKS_FILE = 'networks.bin';
/** Holds both stages, since the second is fitted to the first: a later release's first stage would not suit it. */
const RANKERS_FILE = 'rankers.json';
const POINTER = 'current';
const DAY_MS = 24 * 60 * 60 * 1000;

export interface LoadedModel extends Model {
  codes: PaperCodes;
  /** The retrained model's folder; absent for the shipped one. */
  folder?: string;
  problem?: string;
}

export function readRankers(file = assetPath(SHIPPED_RANKERS)): Rankers {
  const stored: Record<keyof Rankers, PerceptronWeights> = JSON.parse(readFileSync(file, 'utf8'));
  return {
    first: new Perceptron(stored.first),
    second: new Perceptron(stored.second),
    clause: new Perceptron(stored.clause),
    need: new Perceptron(stored.need),
  };
}

/** Rankers that were fitted to other inputs than today's would score nonsense, and say nothing. */
function readRetrained(file: string): Rankers {
  const inputsOf = (rankers: Rankers): string =>
    JSON.stringify(Object.values(rankers).map(({ weights }) => [weights.inputs, weights.flags]));
  const retrained = readRankers(file);
  if (inputsOf(retrained) !== inputsOf(readRankers()))
    throw new Error('it reads other signals than this version');
  return retrained;
}

export function rankersAsJson(rankers: Rankers): string {
  return JSON.stringify(
    Object.fromEntries(Object.entries(rankers).map(([name, { weights }]) => [name, weights])),
  );
}

export function retrainedName(home: Home): string | undefined {
  const pointer = join(home.models, POINTER);
  return existsSync(pointer) ? readFileSync(pointer, 'utf8') : undefined;
}

export async function loadModel(home: Home, backend?: BackendName): Promise<LoadedModel> {
  const { loadNetworks } = await import('../../model/networks');
  const name = retrainedName(home);
  let problem: string | undefined;
  if (name !== undefined) {
    const folder = join(home.models, name);
    try {
      return {
        rankers: readRetrained(join(folder, RANKERS_FILE)),
        codes: new PaperCodes(await loadNetworks(join(folder, NETWORKS_FILE), backend)),
        folder,
      };
    } catch (error) {
      problem = `The retrained model is damaged, so the shipped one serves until you retrain (${messageOf(error)}).`;
    }
  }
  return { rankers: readRankers(), codes: new PaperCodes(await loadNetworks(undefined, backend)), problem };
}

/** Of the networks that `loadModel` would give, without loading them. */
export async function networksVersion(home: Home): Promise<string> {
  const { SHIPPED_NETWORKS } = await import('../../model/networks');
  const retrained = async (folder: string): Promise<{ version: string }> => {
    readRetrained(join(folder, RANKERS_FILE));
    return readCheckpoint(join(folder, NETWORKS_FILE));
  };
  const name = retrainedName(home);
  const usable =
    name === undefined ? undefined : await retrained(join(home.models, name)).catch(() => undefined);
  return (usable ?? (await readCheckpoint(SHIPPED_NETWORKS))).version;
}

/** Makes the folder `name`, which holds the networks already, the model that serves. */
export async function adoptModel(home: Home, name: string, rankers: Rankers): Promise<void> {
  const replaced = retrainedName(home);
  await writeFileAtomic(join(home.models, name, RANKERS_FILE), rankersAsJson(rankers));
  await writeFileAtomic(join(home.models, POINTER), name);
  if (replaced !== undefined) removeModel(home, replaced);
}

export function removeModel(home: Home, name: string): void {
  // The name may come from a damaged pointer, and must never lead out of the models' folder.
  if (readdirSync(home.models).includes(name))
    rmSync(join(home.models, name), { recursive: true, force: true });
}

/** A killed retraining leaves its folder behind. One that is a day old belongs to no running job. */
function removeAbandonedModels(home: Home): void {
  const kept = [POINTER, retrainedName(home)];
  for (const name of readdirSync(home.models)) {
    const changed = statSync(join(home.models, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (!kept.includes(name) && Date.now() - changed > DAY_MS) removeModel(home, name);
  }
}

/** Turns a failure of the disk into advice; any other error stays as it is. */
export function explainStorage(home: Home, error: unknown): unknown {
  const { syscall, code } = error as NodeJS.ErrnoException;
  const cure = code === 'ENOSPC' || code === 'EDQUOT' ? 'Free some space' : 'Make that folder writable';
  if (!syscall) return error;
  return new UserError(
    `The model cannot be saved in ${home.models} (${code}). ${cure} or set AUTOCITE_HOME; the current model still serves.`,
  );
}

/** Makes an empty folder for a model in training, and returns its name. */
export function newModelFolder(home: Home): string {
  const name = randomUUID();
  try {
    mkdirSync(join(home.models, name), { recursive: true });
  } catch (error) {
    throw explainStorage(home, error);
  }
  removeAbandonedModels(home);
  return name;
}

/** Returns to the shipped model. False when it served already. */
export function resetModel(home: Home): boolean {
  const name = retrainedName(home);
  if (name === undefined) return false;
  rmSync(join(home.models, POINTER));
  removeModel(home, name);
  return true;
}
