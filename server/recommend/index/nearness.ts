import { isContent, type Word } from './words';

const STEP: Record<Word['kind'], number> = { content: 1, stop: 0.3, mark: 0, pause: 1, other: 4, cite: 0 };
const REACH = 3.5;
/** What follows a citation is about something else, unless the citation is the subject: "[CITE] propose ...". */
const AFTER = { asTag: { start: 4, pace: 1 }, asSubject: { start: 0, pace: 0.35 } };

function walk(
  words: readonly Word[],
  from: number,
  direction: 1 | -1,
  nearness: Float32Array,
  start: number,
  pace: number,
): void {
  let distance = start;
  let pastBracket = false;
  for (let i = from + direction; i >= 0 && i < words.length; i += direction) {
    nearness[i] = Math.exp(-distance / REACH);
    // Citations in the same bracket stand in nobody's way; an earlier one claims the words before it.
    pastBracket ||= isContent(words[i]);
    if (pastBracket)
      distance += pace * STEP[words[i].kind] * (isContent(words[i]) ? 0.4 + 0.6 * words[i].salience : 1);
  }
}

/** How much each word of a citing sentence is about its CITE: 1 right beside it, falling towards 0. */
export function nearnessToCite(words: readonly Word[]): Float32Array {
  const nearness = new Float32Array(words.length);
  const at = words.findIndex(({ kind }) => kind === 'cite');
  if (at < 0) return nearness;
  const lead = words.slice(0, at);
  const opensClause = lead.filter(isContent).length < 2 || lead[at - 1].text === ',';
  const { start, pace } = opensClause ? AFTER.asSubject : AFTER.asTag;
  walk(words, at, -1, nearness, 0, 1);
  walk(words, at, 1, nearness, start, pace);
  return nearness;
}
