// Where in the prose a cursor stands, and where a drafted sentence would go.
import { share } from '../compose/counting';
import type { Citation, Cursor } from '../project/manuscript';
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

/** Never within a word; and right behind a full stop, before it, unless this author cites after punctuation. */
export function citationPlace(session: Session, point: Point): Cursor {
  const cursor = cursorAt(session, point);
  if (cursor.cite) return cursor;
  const { file, offset } = point;
  const { files, citations } = session.workspace.manuscriptOf(file);
  const text = files.get(file) ?? '';
  const followsPunctuation = ({ file: other, start }: Citation): boolean =>
    /[.,;]/.test(files.get(other)![start - 1]);
  if (text[offset - 1] === '.' && endsSentence(cursor) && share(citations, followsPunctuation) < 0.5)
    return cursorAt(session, { file, offset: offset - 1 });
  const restOfWord = /^\p{L}(\p{L}*)/u.exec(text.slice(Math.max(0, offset - 1), offset + 80))?.[1] ?? '';
  return cursorAt(session, { file, offset: offset + restOfWord.length });
}
