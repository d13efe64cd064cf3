import { execFile, type ExecFileException } from 'node:child_process';
import { promisify } from 'node:util';
import { assetPath } from '../../../model/assets';
import {
  type BackendName,
  GPU_PACKAGES,
  type GpuBackendName,
  locatePackage,
} from '../../../model/runtime/packages';
import type { TrialReport } from '../../../model/runtime/trial.entry';
import type { Home } from '../../home';
import { findPlainNode, gpuFolder } from './downloads';

export type BackendRequest = BackendName | 'auto';

export interface Choice {
  backend: BackendName;
  /** One line: what training runs on, and why. */
  message: string;
  /** A GPU backend was installed or asked for, and none works. */
  failed: boolean;
}

const TRIAL_TIMEOUT_MS = 120_000;
/** Wide enough for the shortened multiplications of tensor cores. One wrong kernel moves a loss much further. */
const LOSS_TOLERANCE = 2e-3;
const SET_UP = 'run "AutoCite: Set Up GPU" or `autocite gpu setup`';

async function trial(
  node: string,
  backend: BackendName,
  home: Home,
  signal?: AbortSignal,
): Promise<TrialReport> {
  const args = [assetPath('dist/trial.js'), backend, gpuFolder(home)];
  try {
    const options = { signal, timeout: TRIAL_TIMEOUT_MS, killSignal: 'SIGKILL', windowsHide: true } as const;
    const { stdout } = await promisify(execFile)(node, args, options);
    return JSON.parse(stdout.trim().split('\n').at(-1)!) as TrialReport;
  } catch (error) {
    signal?.throwIfAborted();
    const { killed, signal: ending, code } = error as ExecFileException;
    return { failure: killed ? 'It hung.' : `It crashed (${ending ?? code ?? 'no result'}).` };
  }
}

/** The fastest backend whose losses are the CPU's. With `insist`, a right GPU backend wins even if it is slower. */
export function judge(cpu: TrialReport, reports: [GpuBackendName, TrialReport][], insist: boolean): Choice {
  if ('failure' in cpu) throw new Error(`The wasm backend failed. ${cpu.failure}`);
  const faults: string[] = [];
  const sound = reports.flatMap(([backend, report]) => {
    const agrees = (loss: number, step: number): boolean =>
      'losses' in report && Math.abs(report.losses[step] - loss) <= LOSS_TOLERANCE * loss;
    if ('failure' in report) faults.push(`${backend} does not work here. ${report.failure}`);
    else if (cpu.losses.every(agrees)) return [{ backend, ...report }];
    else faults.push(`${backend} on ${report.hardware} computes a wrong loss.`);
    return [];
  });
  const [best] = sound.sort((a, b) => a.milliseconds - b.milliseconds);
  if (!best) return onCpu(faults.join(' '), true);
  const { backend, hardware, milliseconds } = best;
  const times = `${milliseconds.toFixed(1)} ms against the CPU's ${cpu.milliseconds.toFixed(1)} ms`;
  if (!insist && milliseconds >= cpu.milliseconds)
    return onCpu(`a trial step with ${backend} on ${hardware} took ${times}.`, false);
  const message = `Training and indexing run on ${hardware} (${backend}): a trial step gave the CPU's loss, in ${times}.`;
  return { backend, message, failed: false };
}

export function onCpu(reason: string, failed: boolean): Choice {
  return { backend: 'wasm', message: `Training and indexing run on the CPU (wasm): ${reason}`, failed };
}

/** Tries each installed GPU backend that the request allows, in a process of its own. It uses no network. */
export async function chooseBackend(
  request: BackendRequest,
  home: Home,
  signal?: AbortSignal,
): Promise<Choice> {
  if (request === 'wasm') return onCpu('as asked.', false);
  const insist = request !== 'auto';
  const allowed = insist ? [request] : (Object.keys(GPU_PACKAGES) as GpuBackendName[]);
  const installed = allowed.filter((name) => locatePackage(name, gpuFolder(home)));
  if (installed.length === 0) {
    if (request === 'tensorflow')
      return onCpu(`${GPU_PACKAGES[request]} is not installed in ${gpuFolder(home)}.`, true);
    return onCpu(`no GPU backend is installed. To add one, ${SET_UP}.`, insist);
  }
  const node = await findPlainNode(home);
  if (!node)
    return onCpu(
      `a GPU needs Node.js 22.13 or later beside the editor's own. To fetch one, ${SET_UP}.`,
      true,
    );
  const reports: [GpuBackendName, TrialReport][] = [];
  for (const name of installed) reports.push([name, await trial(node, name, home, signal)]);
  return judge(await trial(node, 'wasm', home, signal), reports, insist);
}
