// Where in the prose a cursor stands, and where a drafted sentence would go.
import type { Cursor } from '../project/manuscript';
import { cursorAt, type Point, type Session } from './session';

const FULL_STOP = /(?<!\b(?:al|e\.g|i\.e|cf|vs|Refs?|Figs?|Eqs?))[.!?。]['"”’)]*$/;
const PARAGRAPH_BREAK =
  /^[ \t]*(?:\r?\n[ \t]*(?:\r?\n|$|\\(?:(?:sub)*section|chapter|paragraph|end|bibliography)|%)|$)/;

/** No sentence is under way: the last one is finished, or the paragraph has none yet. */
export function endsSentence({ passage }: Cursor): boolean {
  const before = passage.before.trim();
  return !before || FULL_STOP.test(before);
}

/** Right behind the last words of a paragraph, on their line. */
export function endsParagraph(text: string, offset: number): boolean {
  return (
    /[.!?}][ \t]*$/.test(text.slice(Math.max(0, offset - 8), offset)) &&
    PARAGRAPH_BREAK.test(text.slice(offset, offset + 200))
  );
}

/** The cursor itself, unless it is within a sentence that goes on: then the end of that sentence. */
export function sentencePlace(session: Session, point: Point): Cursor {
  const { file, offset } = point;
  const cursor = cursorAt(session, point);
  const { after } = cursor.passage;
  const text = session.workspace.textOf(file) ?? '';
  // Words typed at the end of a line run into the next sentence only for want of their full stop.
  const breaksOff =
    !after.trim() || (/^\s*\p{Lu}/u.test(after) && /^[ \t]*\r?\n/.test(text.slice(offset, offset + 80)));
  if (!cursor.cite && (endsSentence(cursor) || breaksOff)) return cursor;
  const sentence = session.workspace
    .sentencesOf(file)
    .find(({ start, end }) => start <= offset && offset <= end);
  return cursorAt(session, { file, offset: sentence?.end ?? cursor.cite?.citation.end ?? offset });
}
