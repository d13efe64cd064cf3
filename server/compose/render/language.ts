import type { Cursor, Manuscript } from '../../project/manuscript';
import { share } from '../counting';

export const ENGLISH_ONLY = 'Sentences are drafted in English only, so only the citation is offered.';

/** A fifth of English prose is these words, and they are rare in other languages. */
const TELLTALE =
  /^(the|of|and|to|that|with|for|this|are|by|from|which|be|have|has|it|on|we|our|their|not|can)$/;
const FEWEST_WORDS = 12;
const OTHER_LANGUAGE =
  /^(main=)?(n?german|n?austrian|french|francais|spanish|italian|portug|brazil|dutch|polish|czech|slovak|russian|ukrainian|swedish|danish|norsk|finnish|magyar|turkish|greek|catalan|romanian|croatian|vietnam)/;

/** Judged by the prose at the cursor and around the nearest citations; with too little of it, by babel's options. */
export function isEnglish(
  { citations, packages }: Manuscript,
  { passage, citationsBefore }: Cursor,
): boolean {
  const near = citations.slice(Math.max(0, citationsBefore - 3), citationsBefore + 3);
  const prose = [passage, ...near.map((citation) => citation.passage)]
    .map(({ paragraph, previous, before, after }) => `${paragraph || previous} ${before} ${after}`)
    .join(' ')
    .replace(/\[[A-Z]+\]/g, ' ');
  const words = prose.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{L}+/gu) ?? [];
  if (share(words, (word) => TELLTALE.test(word)) > 0.07) return true;
  const distinct = new Set(words).size;
  return distinct < 2 * FEWEST_WORDS && !OTHER_LANGUAGE.test(packages.get('babel')?.at(-1) ?? '');
}
