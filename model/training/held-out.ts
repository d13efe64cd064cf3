import { hashText } from './random';

/** A tenth of all citing papers. No model is ever trained on what they cite, so they can test any model. */
export function isHeldOut(paperId: string): boolean {
  return hashText(paperId) % 10 === 0;
}
