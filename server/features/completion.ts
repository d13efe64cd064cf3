import { newKey } from '../compose/entries/key-style';
import type { Span } from '../problem';
import type { Suggestion } from '../recommend/advisor';
import { cursorAt, type Point, type Session, viewOf } from './session';

export interface Completion extends Suggestion {
  /** The key that the paper has, or that its new entry will get. */
  insert: string;
}

export interface Completions {
  /** The key, or the words, that an item replaces. */
  slot: Span;
  typed: string;
  /** Best first. */
  items: Completion[];
}

/** Undefined outside a cite command. Nothing is drafted here, since this runs at every keystroke. */
export function complete(session: Session, point: Point, limit: number): Completions | undefined {
  const cursor = cursorAt(session, point);
  if (!cursor.cite) return undefined;
  const { manuscript, advisor } = viewOf(session, point.file);
  const { slot, typed, citation, otherKeys } = cursor.cite;
  const papers = advisor.rank(cursor, { limit, filter: typed });
  // The key being typed is not taken: it may be the very key that a new entry would get.
  const settled = papers.every(({ key }) => key)
    ? manuscript
    : { ...manuscript, citations: manuscript.citations.filter((other) => other !== citation) };
  const items = papers.map((item) => ({
    ...item,
    insert: item.key ?? newKey(item.paper, settled, otherKeys),
  }));
  return { slot, typed, items };
}
