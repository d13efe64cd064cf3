// BERT's uncased WordPiece tokenizer over MiniLM's vocabulary, so that any word at all has a vector.
import { readFileSync } from 'node:fs';
import { assetPath } from '../assets';
import { CITE, MATH, OTHER } from './markers';
import { cachedByWord } from './word-cache';

/** The markers take rows that BERT left unused. */
export const CITE_ID = 1;
export const OTHER_ID = 2;
const MATH_ID = 3;
const UNKNOWN_ID = 100;
export const START_ID = 101;
export const END_ID = 102;

const MARKER_IDS = new Map([
  [CITE, CITE_ID],
  [OTHER, OTHER_ID],
  [MATH, MATH_ID],
]);
const LONGEST_WORD = 60;
const MOST_CACHED_WORDS = 150_000;
const WORD = /\[(?:CITE|OTHER|MATH)\]|\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}])+|\S/gu;

let pieceList: string[] | undefined;
let pieceIds: Map<string, number> | undefined;

/** Each id's piece; one that continues a word starts with "##". */
export function vocabulary(): readonly string[] {
  if (!pieceList) {
    pieceList = readFileSync(assetPath('model/weights/vocabulary.txt'), 'utf8').trimEnd().split(/\r?\n/);
    for (const [marker, id] of MARKER_IDS) pieceList[id] = marker;
  }
  return pieceList;
}

/** Lower case, without accents. */
export function fold(text: string): string {
  return text.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '');
}

/** Words, markers and single punctuation marks, spelt as in the text. */
export function splitWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

function longestPiecesFirst(word: string): number[] {
  pieceIds ??= new Map(vocabulary().map((piece, id) => [piece, id]));
  if (word.length > LONGEST_WORD) return [UNKNOWN_ID];
  const ids: number[] = [];
  for (let start = 0, end = word.length; start < word.length;) {
    const id = pieceIds.get((start ? '##' : '') + word.slice(start, end));
    if (id !== undefined) {
      ids.push(id);
      [start, end] = [end, word.length];
    } else if (--end === start) return [UNKNOWN_ID];
  }
  return ids;
}

/** The pieces of one word from splitWords. */
export function wordPieces(word: string): readonly number[] {
  const marker = MARKER_IDS.get(word);
  return marker ? [marker] : longestPiecesFirst(fold(word));
}

const knownPieces = cachedByWord(MOST_CACHED_WORDS, wordPieces);

export function tokenize(text: string): number[] {
  const ids: number[] = [];
  for (const word of splitWords(text)) for (const id of knownPieces(word)) ids.push(id);
  return ids;
}
