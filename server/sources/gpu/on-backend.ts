import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { type BackendName, GpuError } from '../../../model/runtime/packages';
import type { Home } from '../../home';
import type { Job } from '../../job';
import { type BackendRequest, chooseBackend, onCpu } from './choose';
import { findPlainNode, gpuFolder } from './downloads';

/** Tells a relaunched command what its parent chose. */
const CHOSEN = 'AUTOCITE_CHOSEN_BACKEND';

/** Runs a command of this program under `node`. It prints to the same output and is cancelled along with this one. */
async function relaunch(
  node: string,
  command: string[],
  backend: BackendName,
  { signal }: Job,
): Promise<void> {
  const child = fork(process.argv[1], command, {
    execPath: node,
    execArgv: [],
    env: { ...process.env, [CHOSEN]: backend },
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
  // Losing its parent cancels a job on every platform; Windows has no gentle signal.
  signal.addEventListener('abort', () => child.connected && child.disconnect());
  const [code, ending] = (await once(child, 'exit')) as [number | null, string | null];
  if (code === null) throw new GpuError(`The GPU's process crashed (${ending}).`);
  process.exitCode = code;
}

/**
 * Chooses a backend, says which and why, and runs `work` on it. If a GPU gives out, `work` runs again on the CPU.
 *
 * Inside Electron, GPU work needs another process: `command`, which must do what `work` does, then runs under a
 * plain Node, and `work` is not called here. By default it is the whole of this command.
 */
export async function onBackend(
  request: BackendRequest,
  home: Home,
  job: Job,
  work: (backend: BackendName) => Promise<void>,
  command = process.argv.slice(2),
): Promise<void> {
  const run = async (backend: BackendName): Promise<void> => {
    if (backend !== 'wasm' && process.versions.electron)
      return relaunch((await findPlainNode(home))!, command, backend, job);
    const { startBackend } = await import('../../../model/runtime/backend');
    await startBackend(backend, { threads: availableParallelism(), packages: gpuFolder(home) });
    await work(backend);
  };
  let backend = process.env[CHOSEN] as BackendName | undefined;
  if (!backend) {
    const choice = await chooseBackend(request, home, job.signal);
    job.report({ type: choice.failed ? 'warning' : 'note', message: choice.message });
    backend = choice.backend;
  }
  try {
    await run(backend);
  } catch (error) {
    if (!(error instanceof GpuError) || job.signal.aborted) throw error;
    job.report({ type: 'warning', message: onCpu(`${backend} gave out. ${error.message}`, true).message });
    await run('wasm');
  }
}
