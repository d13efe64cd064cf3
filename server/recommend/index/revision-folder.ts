// Windows cannot replace a file that a server has open, so each revision of a cache has its own, in one folder.
import { statSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Revised, writeArrays } from './array-file';

/** A partial file that has not grown for this long was left by a killed process. */
const ABANDONED_MS = 60_000;

export function revisionFile(folder: string, revision: string): string {
  return join(folder, `${encodeURIComponent(revision)}.bin`);
}

/** A file that Windows holds open goes the next time. */
export async function discard(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true }).catch(() => {});
}

/**
 * Writes a revision's file, and removes those of the others, which may hold texts that have left the library.
 * Another process may change the library at any moment: data that is no longer current replaces nothing, and goes.
 */
export async function replaceRevision(
  folder: string,
  data: Revised,
  isCurrent: () => Promise<boolean>,
): Promise<void> {
  if (!(await isCurrent())) return;
  await mkdir(folder, { recursive: true });
  for (const other of (await readdir(folder)).map((name) => join(folder, name))) {
    const age = Date.now() - (statSync(other, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (!other.endsWith('.partial') || age > ABANDONED_MS) await discard(other);
  }
  const file = revisionFile(folder, data.revision);
  await writeArrays(file, data);
  if (!(await isCurrent())) await discard(file);
}
