// The papers that the author does not want suggested again: a file for each manuscript, an id on each line.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, UserError } from '../errors';
import type { Home } from '../home';

function fileFor(home: Home, root: string): string {
  return join(home.root, 'dismissed', `${hash('sha1', root)}.txt`);
}

/** Read afresh each time, since another window may have written. */
export function dismissedIds(home: Home, root: string): Set<string> {
  const file = fileFor(home, root);
  return new Set(existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : []);
}

export function setDismissed(home: Home, root: string, id: string, dismissed: boolean): void {
  const file = fileFor(home, root);
  const ids = dismissedIds(home, root);
  if (dismissed) ids.add(id);
  else ids.delete(id);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileAtomic.sync(file, [...ids].join('\n'));
  } catch (error) {
    throw new UserError(`Cannot remember that in ${dirname(file)}: ${messageOf(error)}`);
  }
}
