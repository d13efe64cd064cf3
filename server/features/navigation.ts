// From a key to its entry and to its other uses, and renaming it.
import { basename, dirname } from 'node:path';
import { looksExported } from '../compose/entries/exported';
import { UserError } from '../errors';
import type { TextEdit } from '../problem';
import { isInside } from '../paths';
import type { Entry, Manuscript } from '../project/manuscript';
import type { Workspace } from '../project/workspace';
import { citedKeys, distinct, isValidKey, keyAt, type KeyUse, replaceKey, writtenKeys } from './keys';
import type { Location, Point } from './session';

/** The fields in which one entry names others. */
const LINKING_FIELD = /\b(?:crossref|xref|xdata|related|entryset)\s*=\s*[{"]([^{}"]*)/dgi;

function entryAt(manuscript: Manuscript, point: Point): Entry | undefined {
  const use = keyAt(manuscript, point);
  return use && manuscript.entries.get(use.key);
}

export function keyOfEntry({ file, keySpan }: Entry): Location {
  return { file, ...keySpan };
}

export function definition(workspace: Workspace, point: Point): Location | undefined {
  const entry = entryAt(workspace.manuscriptOf(point.file), point);
  return entry && keyOfEntry(entry);
}

/** The manuscripts that take this very entry from its file: a .bib is often shared by several papers. */
function manuscriptsSharing(
  workspace: Workspace,
  own: Manuscript,
  entry: Entry,
  folders: readonly string[],
): Manuscript[] {
  const open = folders.filter((folder) => isInside(folder, own.root) || isInside(folder, entry.file));
  const roots = new Set(
    (open.length ? open : [dirname(own.root)]).flatMap((folder) => workspace.rootsUnder(folder)),
  );
  roots.delete(own.root);
  const others = [...roots].map((root) => workspace.manuscriptOf(root));
  return [own, ...others.filter(({ entries }) => entries.get(entry.key)?.file === entry.file)];
}

/** Every citation of the entry at a point, under any of its keys. `folders` are those open in the editor. */
export function references(workspace: Workspace, point: Point, folders: readonly string[]): Location[] {
  const manuscript = workspace.manuscriptOf(point.file);
  const entry = entryAt(manuscript, point);
  const typed = keyAt(manuscript, point)?.key;
  if (!entry) return distinct(citedKeys(manuscript).filter(({ key }) => key === typed));
  return distinct(
    manuscriptsSharing(workspace, manuscript, entry, folders).flatMap((other) =>
      citedKeys(other).filter(({ key }) => other.entries.get(key)?.key === entry.key),
    ),
  );
}

/** The key at a point, or a UserError that says why it cannot be renamed. */
export function renamableKey(workspace: Workspace, point: Point): KeyUse | undefined {
  const manuscript = workspace.manuscriptOf(point.file);
  const use = keyAt(manuscript, point);
  if (!use) return undefined;
  if (manuscript.files.get(use.file)?.startsWith(use.key, use.start) === false)
    throw new UserError(`${use.key} comes from a macro. Rename it where it is spelled out.`);
  const entry = manuscript.entries.get(use.key);
  if (!entry) return use;
  if (entry.aliases.includes(use.key))
    throw new UserError(`${use.key} is another name of ${entry.key}. Rename that key.`);
  const bibliography = manuscript.bibliographies.find(({ entries }) => entries.includes(entry))!;
  if (bibliography.format === 'bibtex' && looksExported(bibliography))
    throw new UserError(
      `${basename(entry.file)} looks exported, and the next export would undo this. Change the key in your reference manager.`,
    );
  return use;
}

function linksTo(key: string, { bibliographies }: Manuscript): Location[] {
  return bibliographies.flatMap(({ file, text, format }) =>
    [...(format === 'bibitems' ? '' : text).matchAll(LINKING_FIELD)].flatMap((field) =>
      [...field[1].matchAll(/[^\s,]+/g)]
        .filter(([linked]) => linked === key)
        .map(({ index }) => field.indices![1][0] + index)
        .map((start) => ({ file, start, end: start + key.length })),
    ),
  );
}

/** Renames the entry, the entries that link to it and its citations, in every manuscript that shares it. */
export function rename(
  workspace: Workspace,
  point: Point,
  newKey: string,
  folders: readonly string[],
): TextEdit[] {
  const typed = renamableKey(workspace, point)?.key;
  if (typed === undefined || typed === newKey) return [];
  if (!isValidKey(newKey))
    throw new UserError('A key cannot be empty, or hold a space or any of , { } ( ) " # % \\ ~ =');
  const manuscript = workspace.manuscriptOf(point.file);
  const entry = manuscript.entries.get(typed);
  if (!entry) return replaceKey(manuscript, typed, newKey);
  const manuscripts = manuscriptsSharing(workspace, manuscript, entry, folders);
  // BibTeX takes keys that differ only in case for the same key.
  const clash = manuscripts
    .flatMap(({ entries }) => [...entries])
    .find(([key]) => key !== entry.key && key.toLowerCase() === newKey.toLowerCase());
  if (clash) throw new UserError(`${basename(clash[1].file)} already has the key ${clash[0]}.`);
  const uses = manuscripts.flatMap((other) => [
    ...linksTo(entry.key, other),
    ...writtenKeys(other).filter(
      ({ key }) => other.entries.get(key)?.key === entry.key && !entry.aliases.includes(key),
    ),
  ]);
  return distinct([keyOfEntry(entry), ...uses]).map(({ file, start, end }) => ({
    file,
    start,
    end,
    text: newKey,
  }));
}
