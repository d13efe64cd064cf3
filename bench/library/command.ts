import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assetPath } from '../../model/assets';

export const CLI = assetPath('dist/cli.js');

export const environment = (home: string): NodeJS.ProcessEnv => ({ ...process.env, AUTOCITE_HOME: home });

/** Runs the built command to its end, and returns what it printed. */
export function autocite(home: string, ...args: string[]): string {
  const options = { env: environment(home), stdio: 'pipe', maxBuffer: Infinity } as const;
  return execFileSync(process.execPath, [CLI, ...args], options).toString();
}

export function startAutocite(home: string, ...args: string[]): ChildProcess {
  return spawn(process.execPath, [CLI, ...args], { env: environment(home), stdio: 'ignore' });
}

export function writeDataset(
  folder: string,
  papers: readonly object[],
  contexts: readonly object[],
  flag: 'w' | 'a' = 'w',
): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, rows] of Object.entries({ papers, contexts }))
    writeFileSync(join(folder, `${name}.jsonl`), rows.map((row) => `${JSON.stringify(row)}\n`).join(''), {
      flag,
    });
}
