import { fold } from '../../model/text/wordpiece';
import { type Paper, surname } from '../paper';
import type { Manuscript } from '../project/manuscript';
import { firstAuthorYear } from './describe';
import { citedKeys } from './keys';
import type { Location } from './session';

/** Four letters tell a name or a word; shorter names count whole. */
const TELLING_LETTERS = 4;

const wordsOf = (text: string): string[] => fold(text).match(/\p{L}+/gu) ?? [];

function showsAny(key: string, words: string[]): boolean {
  // A key may spell ü as ue.
  const letters = `${fold(key)} ${fold(key).replace(/(?<=[aou])e/g, '')}`;
  return words.some((word) => letters.includes(word.slice(0, TELLING_LETTERS)));
}

export function namesAuthor(key: string, { authors }: Paper): boolean {
  const names = authors.slice(0, 3).flatMap((author) => wordsOf(surname(author)));
  return showsAny(
    key,
    names.filter(({ length }) => length > 1),
  );
}

/** Whether a key shows neither an author's name nor a word of the title, as `2003ApJ...594..665B` or `ref12`. */
function isOpaque(key: string, paper: Paper): boolean {
  const acronyms = paper.title.match(/\b\p{Lu}{3}\b/gu)?.map(fold) ?? [];
  const words = wordsOf(paper.title).filter(({ length }) => length >= TELLING_LETTERS);
  return !namesAuthor(key, paper) && !showsAny(key, [...acronyms, ...words]);
}

/** Author and year, after each opaque key in part of a file. */
export function inlayHints(
  manuscript: Manuscript,
  { file, start, end }: Location,
): { offset: number; label: string }[] {
  const citations = manuscript.citations.filter(
    (citation) => citation.file === file && citation.end >= start && citation.start <= end,
  );
  return citedKeys({ citations }).flatMap(({ key, end: offset, indirect }) => {
    const paper = manuscript.entries.get(key)?.paper;
    return paper?.authors.length && !indirect && isOpaque(key, paper)
      ? [{ offset, label: firstAuthorYear(paper) }]
      : [];
  });
}
