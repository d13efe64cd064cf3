import { plainText } from '../latex/plain-text';
import type { Suggestion } from '../recommend/advisor';
import { cursorAt, type Location, type Session, viewOf } from './session';

const SHOWN = 50;
const LONGEST_SELECTION = 2000;

/** By meaning, author, title and year. With no words, by the selection or else the sentence at the cursor. */
export function search(session: Session, { file, start, end }: Location, words: string): Suggestion[] {
  const cursor = cursorAt(session, { file, offset: end });
  const source = session.workspace.textOf(file) ?? '';
  const selected = cursor.cite ? '' : plainText(source.slice(Math.max(start, end - LONGEST_SELECTION), end));
  const passage = selected ? { ...cursor.passage, before: selected, after: '' } : cursor.passage;
  return viewOf(session, file).advisor.search(words, { limit: SHOWN, cursor: { ...cursor, passage } });
}
