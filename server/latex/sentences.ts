import type { Span } from '../problem';

/** A possible end of sentence, with the quotes and superscript citations that trail it. */
const ENDING =
  /[.!?](?:['"”’)]|\](?!\w)|\[(?:OTHER|CITE)\]){0,8}(?:\s{1,3}\[(?:OTHER|CITE)\](?=\s{1,3}\p{Lu}\p{Ll}))?(?=\s)|[。！？][”’）」]?|\u2029/gu;
/** Words whose full stop does not end a sentence, and initials. */
const ABBREVIATION =
  /(?:^|[^\p{L}\]])(?:\p{Lu}|(?:\p{L}\.)+\p{L}|[cC]f|vs|viz|resp|approx|incl|ca|eg|ie|pp?|[fF]igs?|[eE]qn?s?|[sS]ec(?:ts?|s)?|[tT]ab|[rR]efs?|[cC]h(?:ap)?|[vV]ol|Nos?|App|Alg|Thm|Def|Prop|Lem|Dr|Prof|Mrs?|Ms|St|Jr|Inc|bzw|[vV]gl)$/u;
const NEXT = /\s*(\S?)(\S{0,6})/y;

function endsSentence(text: string, stop: number, end: number): boolean {
  if (!'.!?'.includes(text[stop])) return true;
  NEXT.lastIndex = end;
  const [, first, rest] = NEXT.exec(text)!;
  // A lower-case start continues the sentence, unless it is a name such as "mRNA".
  if (/[,;:]/.test(first) || (/\p{Ll}/u.test(first) && !/^\p{Lu}/u.test(rest))) return false;
  if (text[stop] !== '.') return true;
  const before = text.slice(Math.max(0, stop - 12), stop);
  if (/\b(?:al|etc)$/.test(before)) return /\p{Lu}/u.test(first) && end === stop + 1;
  return end > stop + 1 || !ABBREVIATION.test(before);
}

/** The sentences of plain prose, without the space around them. */
export function splitSentences(text: string): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  const close = (end: number): void => {
    const sentence = text.slice(start, end);
    const length = sentence.trim().length;
    const first = end - sentence.trimStart().length;
    if (length > 0) sentences.push({ start: first, end: first + length });
    start = end;
  };
  for (const { 0: ending, index } of text.matchAll(ENDING))
    if (endsSentence(text, index, index + ending.length)) close(index + ending.length);
  close(text.length);
  return sentences;
}
