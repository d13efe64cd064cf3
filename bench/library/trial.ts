import type { ChildProcess } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { watch } from 'node:fs';
import { join, resolve } from 'node:path';
import { messageOf } from '../../server/errors';
import { locateHome } from '../../server/home';
import { reading } from '../../server/library/database';
import { readLibrary } from '../../server/library/read';
import { select } from '../../server/library/sqlite';
import { addToLibrary } from '../../server/sources/disk/add';
import { autocite, writeDataset } from './command';

/** A small dataset, and the state of a library that holds it whole. */
export interface Version {
  folder: string;
  state: string;
}

export interface Trial {
  folder: string;
  versions: [Version, Version];
}

const CITING_PAPERS = 150;

/** A digest of everything in a library, or else what is wrong with it. */
export async function stateOf(root: string): Promise<string> {
  const home = locateHome(root);
  try {
    const check = await reading(
      home,
      (db) => db && select<{ integrity_check: string }>(db, 'PRAGMA integrity_check')[0],
    );
    if (check && check.integrity_check !== 'ok') return check.integrity_check;
    return await readLibrary(home, (library) =>
      hash('sha1', JSON.stringify([[...library.papers()], [...library.citations()]])),
    );
  } catch (error) {
    return messageOf(error);
  }
}

/** Two datasets with different citing papers, each with the first few sentences of every one. */
export async function cutVersions(dataset: string, scratch: string): Promise<Trial['versions']> {
  const whole = locateHome(join(scratch, 'whole'));
  await addToLibrary(whole, [resolve(dataset)], {}, { report() {}, signal: new AbortController().signal });
  const [papers, citations] = await readLibrary(
    whole,
    (library) => [[...library.papers()], [...library.citations()]] as const,
  );
  const byCiting = new Map<number, typeof citations>();
  for (const citation of citations)
    byCiting.set(citation.citing, [...(byCiting.get(citation.citing) ?? []), citation].slice(0, 12));
  const cut = async (number: number): Promise<Version> => {
    const contexts = [...byCiting.values()]
      .slice(number * CITING_PAPERS, (number + 1) * CITING_PAPERS)
      .flat();
    const rows = new Set(contexts.flatMap(({ citing, cited }) => [citing, cited]));
    const [folder, home] = [join(scratch, `version-${number}`), join(scratch, `home-${number}`)];
    writeDataset(
      folder,
      [...rows].map((row) => ({ ...papers[row], id: row })),
      contexts,
    );
    autocite(home, 'add', folder);
    return { folder, state: await stateOf(home) };
  };
  return [await cut(0), await cut(1)];
}

/**
 * Kills a process at a random point within `ms` of its start, or of the first change to a file that `after`
 * describes. False when it had ended by then.
 */
export async function killWithin(
  child: ChildProcess,
  ms: number,
  after?: { folder: string; file: RegExp },
): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const arm = (): unknown => (timer ??= setTimeout(() => child.kill('SIGKILL'), Math.random() * ms));
  const watcher =
    after && watch(after.folder, { recursive: true }, (_, name) => after.file.test(name ?? '') && arm());
  // A file may be gone before the watcher gets to it.
  watcher?.on('error', () => {});
  if (!after) arm();
  const [, signal] = await once(child, 'exit');
  clearTimeout(timer);
  watcher?.close();
  return signal === 'SIGKILL';
}
