import { availableParallelism } from 'node:os';
import { type BackendName, startBackend } from '../../model/runtime/backend';

/** The options that the benchmarks of both networks share. */
export const TRAINING_OPTIONS = {
  backend: { type: 'string', default: 'wasm' },
  threads: { type: 'string', default: String(availableParallelism()) },
} as const;

export async function useBackend({ backend, threads }: Record<'backend' | 'threads', string>): Promise<void> {
  await startBackend(backend as BackendName, { threads: Number(threads) });
}

/** One line of JSON, to four digits. */
export function report(figures: object): void {
  console.log(
    JSON.stringify(figures, (_, value) => (typeof value === 'number' ? Number(value.toPrecision(4)) : value)),
  );
}
