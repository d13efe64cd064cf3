import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { assetPath } from '../../model/assets';
import { CLI, environment } from '../library/command';

export interface Usage {
  cpuMs: number;
  megabytes: number;
  peakMegabytes: number;
}

function usageOf(message: unknown): Usage {
  const { userCPUTime, systemCPUTime, maxRSS, rss } = message as NodeJS.ResourceUsage & { rss: number };
  return {
    cpuMs: (userCPUTime + systemCPUTime) / 1000,
    megabytes: rss / 2 ** 20,
    peakMegabytes: maxRSS / 1024,
  };
}

export function startProgram(home: string, ...args: string[]): ChildProcess {
  return spawn(process.execPath, ['--require', assetPath('bench/speed/probe.cjs'), CLI, ...args], {
    env: environment(home),
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
  });
}

export async function askUsage(program: ChildProcess): Promise<Usage> {
  program.send('usage');
  return usageOf((await once(program, 'message'))[0]);
}

/** Runs one command to its end. `check` exits with 1 when a manuscript has errors, which is no failure here. */
export async function runCommand(home: string, ...args: string[]): Promise<Usage & { wallMs: number }> {
  const started = performance.now();
  const program = startProgram(home, ...args);
  let errors = '';
  program.stdout!.resume();
  program.stderr!.on('data', (data) => (errors += data));
  const [[usage], [code]] = await Promise.all([once(program, 'message'), once(program, 'close')]);
  if (code && (args[0] !== 'check' || errors)) throw new Error(`autocite ${args.join(' ')}: ${errors}`);
  return { ...usageOf(usage), wallMs: performance.now() - started };
}
