// The papers that the author does not want suggested again. Each manuscript has a file, with its root on the first
// line, what it can be recognised by on the second, and an id on each of the others.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, UserError } from '../errors';
import type { Home } from '../home';
import type { Manuscript } from '../project/manuscript';
import { citedKeys } from './keys';

const MOST_TRAITS = 50;

const folderOf = (home: Home): string => join(home.root, 'dismissed');
const fileFor = (home: Home, root: string): string => join(folderOf(home), `${hash('sha1', root)}.txt`);

function traitsOf(manuscript: Manuscript): Set<string> {
  const traits = [manuscript.paper.title, ...citedKeys(manuscript).map(({ key }) => key)];
  return new Set(traits.filter(Boolean).map((trait) => trait.replace(/\s+/g, ' ')));
}

function read(file: string): { root: string; traits: string[]; ids: string[] } {
  const [root, traits = '', ...ids] = readFileSync(file, 'utf8').split('\n');
  return { root, traits: traits.split('\t'), ids };
}

/** From before a move: those of the latest manuscript that is gone, and most of whose title and keys this one has. */
function idsLeftBehind(home: Home, manuscript: Manuscript): string[] {
  const folder = folderOf(home);
  const files = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.txt')) : [];
  let own: Set<string> | undefined;
  const isOwn = (trait: string): boolean => (own ??= traitsOf(manuscript)).has(trait);
  const [latest] = files
    .map((name) => join(folder, name))
    .map((file) => ({ file, ...read(file) }))
    .filter(({ root, traits }) => traits.filter(isOwn).length > traits.length / 2 && !existsSync(root))
    .sort((a, b) => statSync(b.file).mtimeMs - statSync(a.file).mtimeMs);
  return latest?.ids ?? [];
}

/** Read afresh each time, since another window may have written. */
export function dismissedIds(home: Home, manuscript: Manuscript): Set<string> {
  const file = fileFor(home, manuscript.root);
  return new Set(existsSync(file) ? read(file).ids : idsLeftBehind(home, manuscript));
}

export function setDismissed(home: Home, manuscript: Manuscript, id: string, dismissed: boolean): void {
  const ids = dismissedIds(home, manuscript);
  if (dismissed) ids.add(id);
  else ids.delete(id);
  const traits = [...traitsOf(manuscript)].slice(0, MOST_TRAITS).join('\t');
  try {
    mkdirSync(folderOf(home), { recursive: true });
    writeFileAtomic.sync(fileFor(home, manuscript.root), [manuscript.root, traits, ...ids].join('\n'));
  } catch (error) {
    throw new UserError(`Cannot remember that in ${folderOf(home)}: ${messageOf(error)}`);
  }
}
