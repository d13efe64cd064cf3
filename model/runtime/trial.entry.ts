// Usage: trial.js BACKEND PACKAGES. A process of its own, since a bad driver can crash or hang whoever loads it.
// The last line printed is a TrialReport.
import { availableParallelism } from 'node:os';
import { type BackendName, startBackend } from './backend';
import { runTrial, type Trial } from './trial';

export type TrialReport = (Trial & { hardware: string }) | { failure: string };

async function tryBackend(name: BackendName, packages: string): Promise<TrialReport> {
  try {
    const hardware = await startBackend(name, { packages, threads: availableParallelism() });
    return { hardware, ...(await runTrial()) };
  } catch (error) {
    return { failure: (error as Error).message.split('\n')[0] };
  }
}

console.log(JSON.stringify(await tryBackend(process.argv[2] as BackendName, process.argv[3])));
