// `[?]` and `\cite{?}`: places that the author has marked for a citation.
import { type Manuscript, PLACEHOLDER_KEY } from '../../project/manuscript';
import type { Workspace } from '../../project/workspace';
import { citedKeys } from '../keys';
import { type Location, type Point, touches } from '../session';
import { type Finding, finding } from './finding';

function bracketsIn(workspace: Workspace, file: string): Location[] {
  const text = workspace.textOf(file) ?? '';
  // Right after a command, as in \item[?], the brackets are its argument.
  return [...text.matchAll(/\[\?\]/g)]
    .filter(({ index }) => !/\\[a-z]+\*?$/i.test(text.slice(Math.max(0, index - 30), index)))
    .filter(({ index }) => workspace.cursorAt(file, index + 1).inProse)
    .map(({ index }) => ({ file, start: index, end: index + '[?]'.length }));
}

/** The `[?]` at a point. */
export function placeholderAt(workspace: Workspace, point: Point): Location | undefined {
  return bracketsIn(workspace, point.file).find((brackets) => touches(brackets, point));
}

export function placeholders(workspace: Workspace, manuscript: Manuscript): Finding[] {
  return [
    ...[...manuscript.files].flatMap(([file, text]) =>
      text.includes('[?]') ? bracketsIn(workspace, file) : [],
    ),
    ...citedKeys(manuscript).filter(({ key }) => PLACEHOLDER_KEY.test(key)),
  ].map((location) => finding(location, 'placeholder', 'info', 'A citation is still to be chosen here.'));
}
