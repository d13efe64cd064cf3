import { basename } from 'node:path';
import { isLatex } from '../project/files';
import type { Manuscript } from '../project/manuscript';
import type { Status } from '../protocol';
import { citedKeys } from './keys';
import type { Session } from './session';

const BLOCKING = ['missing-bibliography', 'unreadable-file', 'wrong-encoding'];

function whyNothing(
  { problems, entries, bibliographies }: Manuscript,
  libraryPapers: number,
): string | undefined {
  const blocking = problems.find(({ code }) => BLOCKING.includes(code));
  if (blocking || entries.size || libraryPapers) return blocking?.message;
  const cause = bibliographies.length
    ? `${basename(bibliographies[0].file)} has no entries that can be read`
    : 'No .bib file is declared';
  return `${cause} and the library is empty, so there is nothing to suggest.`;
}

/** What is loaded, and what stands in the way of suggestions for `file`. */
export function statusOf(
  { workspace, recommender }: Session,
  openFiles: readonly string[],
  file?: string,
): Status {
  const roots = [...new Set(openFiles.map((open) => workspace.manuscriptOf(open).root))].filter(isLatex);
  const status = { ...recommender.status, busy: recommender.busy, roots };
  if (!file) return status;
  const manuscript = workspace.manuscriptOf(file);
  const { root, bibliographies, entries } = manuscript;
  return {
    ...status,
    problem: whyNothing(manuscript, status.papers) ?? status.problem,
    manuscript: {
      root,
      bibliographies: [...new Set(bibliographies.map((bibliography) => bibliography.file))],
      entries: bibliographies.reduce((sum, bibliography) => sum + bibliography.entries.length, 0),
      cited: new Set(citedKeys(manuscript).flatMap(({ key }) => entries.get(key) ?? [])).size,
    },
  };
}
