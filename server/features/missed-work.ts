import { stableId } from '../library/identity';
import type { Cursor, Section } from '../project/manuscript';
import type { Candidate, MissedWork, Suggestion } from '../recommend/advisor';
import { dismissedIds } from './dismissals';
import { cursorAt, type Point, type Session, viewOf } from './session';

export interface MissedLists {
  /** Absent when the lists are for the whole manuscript. */
  heading?: string;
  inBibliography: MissedWork[];
  notInBibliography: MissedWork[];
  dismissed: Candidate[];
}

const SHOWN = 15;
/** Enough to leave a few after any likely number of dismissals. */
const RANKED = 100;
const LEVELS = { chapter: 0, section: 1 };

/** The last heading at or above a level; in a document without chapters, a section stands in for one. */
function enclosing(sections: readonly Section[], innermost: number, level: number): number {
  const deepest = Math.max(level, Math.min(...sections.map((section) => section.level)));
  return sections.findLastIndex((section, index) => index <= innermost && section.level <= deepest);
}

/** Each paper under the id by which it was dismissed, so that the same id restores it. */
function dismissedPapers(session: Session, file: string): Candidate[] {
  const { manuscript, advisor } = viewOf(session, file);
  return [...dismissedIds(session.home, manuscript)].flatMap((id) => {
    const candidate = advisor.byId(id);
    return candidate ? [{ ...candidate, id }] : [];
  });
}

/** What the manuscript, or the part of it around a point, does not cite yet. */
export function missedWork(
  session: Session,
  point: Point,
  scope: 'manuscript' | 'chapter' | 'section',
): MissedLists {
  const { manuscript, advisor } = viewOf(session, point.file);
  const { sections } = manuscript;
  const section =
    scope === 'manuscript' ? -1 : enclosing(sections, cursorAt(session, point).section, LEVELS[scope]);
  const dismissed = dismissedIds(session.home, manuscript);
  const options = { limit: SHOWN, section: section < 0 ? undefined : section, dismissed };
  return {
    heading: sections[section]?.title,
    inBibliography: advisor.missed({ ...options, from: 'bibliography' }),
    notInBibliography: advisor.missed({ ...options, from: 'library' }),
    dismissed: dismissedPapers(session, point.file),
  };
}

/** Tells a dismissed paper, also once it has gained an entry or another key. */
export function dismissalTest(session: Session, file: string): (candidate: Candidate) => boolean {
  const unwanted = new Set(dismissedPapers(session, file).map(({ paper }) => stableId(paper)));
  return ({ paper }) => unwanted.has(stableId(paper));
}

/** The best papers to write about at a cursor, of those neither cited nor dismissed. */
export function uncitedAt(session: Session, cursor: Cursor, limit: number): Suggestion[] {
  const isDismissed = dismissalTest(session, cursor.file);
  const papers = viewOf(session, cursor.file).advisor.rank(cursor, { limit: RANKED, uncited: true });
  return papers.filter((paper) => !isDismissed(paper)).slice(0, limit);
}
