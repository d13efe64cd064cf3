// The decoder writes whole words, so that it can copy one at a stroke and never invents a spelling.
import { CITE } from '../text/markers';
import { wordTable } from '../text/word-table';
import { tokenize } from '../text/wordpiece';
import { normalise } from '../text/vectors';

/** The first words of every lexicon. */
export const RESERVED = ['[UNKNOWN]', '[START]', '[END]', CITE, '.'];
export const [, START, END] = RESERVED;

const WORD = /\[[A-Z]+\]|[\p{L}\p{N}]+(?:[-'’.][\p{L}\p{N}]+)*|\S/gu;

/** Words, markers and punctuation marks. "state-of-the-art" and "2.0" are one word each. */
export function wordsOf(text: string): string[] {
  return text.normalize().match(WORD) ?? [];
}

export const isWord = (word: string): boolean => /^[\p{L}\p{N}]/u.test(word);
export const keyOf = (word: string): string => (word[0] === '[' ? word : word.toLowerCase());

export function joinWords(words: readonly string[]): string {
  const text = words
    .join(' ')
    .replace(/ ([.,;:)?!%])/g, '$1')
    .replace(/\( /g, '(')
    .replace(/ \/ /g, '/');
  return text.replace(/^\p{Ll}+(?=[ ,-])/u, (word) => word[0].toUpperCase() + word.slice(1));
}

/** Fills `row` with a word's pretrained meaning, at unit length. */
export function addMeaning(row: Float32Array, word: string): void {
  for (const id of tokenize(word)) wordTable().addRow(row, id);
  normalise(row);
}

export class Lexicon {
  private readonly ids: Map<string, number>;

  constructor(readonly words: readonly string[]) {
    this.ids = new Map(words.map((word, id) => [keyOf(word), id]));
  }

  /** Zero, which is UNKNOWN's, for a word that it lacks. */
  id(word: string): number {
    return this.ids.get(keyOf(word)) ?? 0;
  }
}
