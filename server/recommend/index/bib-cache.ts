// What is kept of large bibliographies for the next session: one file for each manuscript and kind of data.
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hash } from '../../../model/text/hash';
import { CODE_VERSION } from '../../code-version';
import { type Revised, writeArrays } from './array-file';
import { discard } from './revision-folder';

const MOST_FILES = 40;

export function bibCacheFile(cache: string, root: string, kind: 'entries' | 'shelf'): string {
  return join(cache, 'bibliographies', `${hash(root) >>> 0}-${kind}.bin`);
}

/** Names what this build makes of some texts. */
export function revisionOf(texts: readonly string[]): string {
  const digest = createHash('sha1').update(CODE_VERSION);
  for (const text of texts) digest.update(` ${text.length} `).update(text);
  return digest.digest('hex');
}

async function keepNewest(folder: string): Promise<void> {
  const files = (await readdir(folder)).map((name) => {
    const path = join(folder, name);
    return { path, written: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 };
  });
  for (const { path } of files.sort((a, b) => b.written - a.written).slice(MOST_FILES)) await discard(path);
}

/** Never fails: without the file, the next start is only slower. The oldest files make room. */
export async function writeBibCache(file: string, data: Revised): Promise<void> {
  await writeArrays(file, data)
    .then(() => keepNewest(dirname(file)))
    .catch(() => {});
}
