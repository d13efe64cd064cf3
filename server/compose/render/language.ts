import type { Cursor, Manuscript, Passage } from '../../project/manuscript';
import { share } from '../counting';

export const ENGLISH_ONLY = 'Sentences are drafted in English only, so only the citation is offered.';

/** A fifth of English prose is these words, and they are rare in other languages. */
const TELLTALE =
  /^(the|of|and|to|that|with|for|this|are|by|from|which|be|have|has|it|on|we|our|their|not|can)$/;
const LEAST_SHARE = 0.07;
const FEWEST_WORDS = 20;
const SAMPLE = 20;
const OTHER_LANGUAGE =
  /^(main=)?(n?german|n?austrian|french|francais|spanish|italian|portug|brazil|dutch|polish|czech|slovak|russian|ukrainian|swedish|danish|norsk|finnish|magyar|turkish|greek|catalan|romanian|croatian|vietnam)/;

function wordsOf(passages: readonly Passage[]): string[] {
  const prose = passages.map(
    ({ paragraph, previous, before, after }) => `${paragraph || previous} ${before} ${after}`,
  );
  return (
    prose
      .join(' ')
      .replace(/\[[A-Z]+\]/g, ' ')
      .toLowerCase()
      .match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{L}+/gu) ?? []
  );
}

/**
 * True when the prose at the cursor is English, or the manuscript's is as a whole, since a table or a list tells
 * nothing. With too little of either, babel's options decide.
 */
export function isEnglish({ citations, packages }: Manuscript, { passage }: Cursor): boolean {
  const step = Math.ceil(citations.length / SAMPLE);
  const here = wordsOf([passage]);
  const reads = (words: string[]): boolean => share(words, (word) => TELLTALE.test(word)) > LEAST_SHARE;
  if (here.length >= FEWEST_WORDS && reads(here)) return true;
  const all = [...here, ...wordsOf(citations.flatMap((citation, i) => (i % step ? [] : citation.passage)))];
  return (
    reads(all) ||
    (new Set(all).size < FEWEST_WORDS && !OTHER_LANGUAGE.test(packages.get('babel')?.at(-1) ?? ''))
  );
}
