import type { Home } from '../home';
import type { Span } from '../problem';
import type { Cursor, Manuscript } from '../project/manuscript';
import type { Workspace } from '../project/workspace';
import type { Advisor } from '../recommend/advisor';
import type { Recommender } from '../recommend/recommender';

/** A position in a file. */
export type Point = Pick<Cursor, 'file' | 'offset'>;

export interface Location extends Span {
  file: string;
}

/** What every feature works from. A front keeps it up to date. */
export interface Session {
  home: Home;
  workspace: Workspace;
  recommender: Recommender;
}

/** One state of one manuscript. */
export interface View {
  manuscript: Manuscript;
  advisor: Advisor;
}

export function viewOf({ workspace, recommender }: Session, file: string): View {
  const manuscript = workspace.manuscriptOf(file);
  return { manuscript, advisor: recommender.advise(manuscript) };
}

export function cursorAt({ workspace }: Session, { file, offset }: Point): Cursor {
  return workspace.cursorAt(file, offset);
}

export function touches(location: Location, { file, offset }: Point): boolean {
  return location.start <= offset && offset <= location.end && location.file === file;
}
