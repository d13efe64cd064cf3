import { stemmer } from 'stemmer';
import { hash } from '../../../model/text/hash';
import { CITE, MATH, OTHER } from '../../../model/text/markers';
import { cachedByWord } from '../../../model/text/word-cache';
import { wordTable } from '../../../model/text/word-table';
import { fold, splitWords, wordPieces } from '../../../model/text/wordpiece';

export interface Word {
  text: string;
  folded: string;
  kind: 'content' | 'stop' | 'cite' | 'other' | 'pause' | 'mark';
  /** The hash of its stem, under which it is indexed. */
  term: number;
  pieces: readonly number[];
  /** From 0 to 1, by the word table: low for "approach", full for "quasar". A small .bib's counts cannot tell. */
  salience: number;
}

/** How much each term counts, in a query or a document. */
export type Terms = Map<number, number>;

const STOP_WORDS = new Set(
  `a about al all also an and any are as at be been being both but by can cf could do does each eg et etc for from had has
  have he her here his how however i ie if in into is it its may might more most no not of on only or other our see she should so
  some such than that the their them then there these they this those through thus to under us was we were what when where
  whereas which while who will with would`.split(/\s+/),
);
const MOST_CACHED_WORDS = 500_000;

function kindOf(text: string, folded: string): Word['kind'] {
  if (text === CITE) return 'cite';
  if (text === OTHER) return 'other';
  if (text === MATH) return 'stop';
  if (/^[,;:.!?()—]$/.test(text)) return 'pause';
  if (!/[\p{L}\p{N}]/u.test(text)) return 'mark';
  const isAcronym = /^[A-Z]{2,}$/.test(text);
  return /^[a-z]$/.test(folded) || (STOP_WORDS.has(folded) && !isAcronym) ? 'stop' : 'content';
}

const wordFor = cachedByWord(MOST_CACHED_WORDS, (text): Word => {
  const folded = fold(text);
  const pieces = wordPieces(text);
  const salience = Math.min(1, Math.hypot(...pieces.map((id) => wordTable().rowLength(id))));
  return { text, folded, kind: kindOf(text, folded), term: hash(stemmer(folded)), pieces, salience };
});

export function readWords(text: string): Word[] {
  return splitWords(text).map(wordFor);
}

export function isContent(word: Word): boolean {
  return word.kind === 'content';
}

export function raise(terms: Terms, term: number, weight: number): void {
  if (weight > (terms.get(term) ?? 0)) terms.set(term, weight);
}

/** Each content word at its greatest weight. */
export function termsOf(words: readonly Word[], weights?: ArrayLike<number>): Terms {
  const terms: Terms = new Map();
  words.forEach((word, i) => isContent(word) && raise(terms, word.term, weights?.[i] ?? 1));
  return terms;
}

/** As a query: each word also counts by its salience. */
export function salientTerms(words: readonly Word[], weights: ArrayLike<number>): Terms {
  return termsOf(
    words,
    words.map(({ salience }, i) => salience * weights[i]),
  );
}

export function phraseTerm(first: Word, second: Word): number {
  return (Math.imul(first.term, 0x9e3779b1) + second.term) | 0;
}

/** Pairs of content words with no pause or citation between them. */
export function phrasesOf(words: readonly Word[], weights?: ArrayLike<number>, least = 0): Terms {
  const terms: Terms = new Map();
  let last = -1;
  words.forEach((word, i) => {
    if (isContent(word)) {
      const weight = weights ? Math.max(weights[i], weights[last] ?? 0) : 1;
      if (last >= 0 && weight > least) raise(terms, phraseTerm(words[last], word), weight);
      last = i;
    } else if (word.kind !== 'stop' && word.kind !== 'mark') last = -1;
  });
  return terms;
}
