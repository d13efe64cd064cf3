import { statSync } from 'node:fs';
import { UserError } from '../errors';
import type { Manuscript } from '../project/manuscript';
import { Workspace } from '../project/workspace';

/** The manuscripts that these files belong to, and those under these folders, each once. */
export function readManuscripts(paths: readonly string[], encoding?: string): Manuscript[] {
  const workspace = new Workspace({ encoding });
  const manuscripts = paths.flatMap((path) => {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found) throw new UserError(`${path}: no such file or folder`);
    return (found.isDirectory() ? workspace.rootsUnder(path) : [path]).map((file) =>
      workspace.manuscriptOf(file),
    );
  });
  return [...new Map(manuscripts.map((manuscript) => [manuscript.root, manuscript])).values()].filter(
    ({ citations }) => citations.length > 0,
  );
}
