import { relative } from 'node:path';
import { messageOf } from '../errors';
import { absolutePath } from '../paths';
import { isBibliography, isLatex } from '../project/files';
import { Workspace } from '../project/workspace';
import { WrongCall } from './arguments';

const MOST_NAMED = 3;

function onlyRootUnder(workspace: Workspace, name: string): string {
  const roots = workspace.rootsUnder(name);
  if (roots.length === 1) return roots[0];
  if (roots.length === 0)
    throw new WrongCall(`${name} is neither a file nor a folder with a LaTeX document.`);
  const some = roots.slice(0, MOST_NAMED).map((root) => relative('.', root));
  throw new WrongCall(`${name} holds ${roots.length} documents. Name one, such as ${some.join(' or ')}.`);
}

/** The file that an argument means: a file of a manuscript, its name without .tex, or a folder with one document. */
export function openManuscript(name: string, encoding?: string): { workspace: Workspace; file: string } {
  let workspace: Workspace;
  try {
    workspace = new Workspace({ encoding });
  } catch (error) {
    throw new WrongCall(messageOf(error));
  }
  const found = [name, `${name}.tex`].find((path) => workspace.textOf(path) !== undefined);
  const file = found ? absolutePath(found) : onlyRootUnder(workspace, name);
  // Read as LaTeX, a PDF would cite nothing and so pass every check.
  if (
    !isLatex(file) &&
    !isBibliography(file) &&
    !/\\(?:documentclass|[a-z]*cite)/.test(workspace.textOf(file)!)
  )
    throw new WrongCall(`${name} is not a LaTeX or .bib file.`);
  return { workspace, file };
}
