/** In plain prose, the citation that a sentence is about. */
export const CITE = '[CITE]';
/** Any other citation in the same prose. */
export const OTHER = '[OTHER]';
/** A formula. */
export const MATH = '[MATH]';
