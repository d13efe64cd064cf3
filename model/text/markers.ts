/** In plain prose, the citation that a sentence is about. */
export const CITE = '[CITE]';
/** Any other citation in the same prose. */
export const OTHER = '[OTHER]';
/** A formula. */
export const MATH = '[MATH]';

/** The same text for every paper that a sentence cites. */
export function withoutTarget(sentence: string): string {
  return sentence.replace(CITE, OTHER);
}
