import { OTHER } from '../../model/text/markers';
import { newKey } from '../compose/entries/key-style';
import { renderCitation, renderDraft } from '../compose/render/insertion';
import { isEnglish } from '../compose/render/language';
import { draftSentences } from '../compose/sentences';
import type { TextEdit } from '../problem';
import type { Cursor } from '../project/manuscript';
import type { Settings } from '../protocol';
import type { Candidate } from '../recommend/advisor';
import { complete } from './completion';
import { draftRequest } from './drafts';
import { dismissalTest } from './missed-work';
import { cursorAt, type Point, type Session, viewOf } from './session';
import { endsParagraph, endsSentence } from './writing-place';

export interface GhostText {
  edit: TextEdit;
  candidate: Candidate;
  /** The key in the text, whose entry is still to be added when the paper has none. */
  key: string;
}

const REVIEWING_HEADING = /related|background|prior|previous|literature|state of the art/i;

/** The first item of the completion list, so that the two never disagree. */
function inCommand(session: Session, point: Point): GhostText | undefined {
  const { slot, typed, items } = complete(session, point, 1)!;
  const [paper] = items;
  if (!paper?.confident || slot.end !== point.offset) return undefined;
  const key = paper.insert;
  return key !== typed && key.startsWith(typed)
    ? { edit: { file: point.file, ...slot, text: key }, candidate: paper, key }
    : undefined;
}

function afterClause(session: Session, cursor: Cursor, text: string): GhostText | undefined {
  const { offset, passage } = cursor;
  const afterWord = /[\p{L}\d)}$][ ~]?$/u.test(text.slice(Math.max(0, offset - 3), offset));
  const atClauseEnd = /^(?:[.,;:)]|[ \t]*(?:\r?\n|$))/.test(text.slice(offset, offset + 80));
  const typingCommand = /\\[a-z]*$/i.test(text.slice(Math.max(0, offset - 30), offset));
  const justCited = /\[OTHER\]\W*$/.test(passage.before);
  if (!afterWord || !atClauseEnd || typingCommand || justCited || !passage.before.trim()) return undefined;
  const { manuscript, advisor } = viewOf(session, cursor.file);
  const paper = advisor.citationAfterClause(cursor);
  if (!paper) return undefined;
  const key = paper.key ?? newKey(paper.paper, manuscript);
  return { edit: renderCitation([key], manuscript, cursor), candidate: paper, key };
}

function afterParagraph(session: Session, cursor: Cursor): GhostText | undefined {
  const view = viewOf(session, cursor.file);
  const { heading, paragraph, before } = cursor.passage;
  const reviewsWork = REVIEWING_HEADING.test(heading) || (paragraph + before).includes(OTHER);
  if (!reviewsWork || !isEnglish(view.manuscript, cursor)) return undefined;
  // It has to beat the cited papers too: the best of a few leftovers always looks sure.
  const [paper] = view.advisor.rank(cursor, { limit: 1 });
  if (!paper?.confident || paper.cited || dismissalTest(session, cursor.file)(paper)) return undefined;
  const draft = draftSentences(draftRequest(session, cursor, paper)).find(({ ghost }) => ghost);
  const key = paper.key ?? newKey(paper.paper, view.manuscript);
  return (
    draft && {
      edit: renderDraft(draft, { key, paper: paper.paper }, view.manuscript, cursor),
      candidate: paper,
      key,
    }
  );
}

function inProse(session: Session, cursor: Cursor, sentences: boolean): GhostText | undefined {
  const text = session.workspace.textOf(cursor.file)!;
  if (!endsSentence(cursor)) return afterClause(session, cursor, text);
  return sentences && endsParagraph(text, cursor.offset) ? afterParagraph(session, cursor) : undefined;
}

/** What to offer unasked: a key, a cite command or a sentence, and only when the ranking is sure. */
export function ghostText(
  session: Session,
  point: Point,
  wanted: Settings['ghostText'],
): GhostText | undefined {
  if (wanted === 'off') return undefined;
  const cursor = cursorAt(session, point);
  if (!cursor.cite && !cursor.inProse) return undefined;
  const ghost = cursor.cite ? inCommand(session, point) : inProse(session, cursor, wanted === 'all');
  // Ghost text has no room for a warning.
  return ghost?.candidate.paper.retracted ? undefined : ghost;
}
