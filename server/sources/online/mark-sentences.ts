import { CITE, OTHER } from '../../../model/text/markers';
import { normalTitle } from '../../library/identity';
import { surname, type Paper } from '../../paper';

const LONGEST_SENTENCE = 1000;
const NUMBERS = String.raw`\d{1,3}(?: ?[,;–-] ?\d{1,3})*`;
const YEAR = String.raw`(?:19|20)\d\d[a-z]?`;
const NAME = String.raw`\p{Lu}[\p{L}'’-]+`;
const MARKER = new RegExp(
  [
    String.raw`(?<numbers>\[${NUMBERS}\]|\(${NUMBERS}\))`,
    String.raw`${NAME}(?: et al\.?,?| (?:and|&) ${NAME})? [([]${YEAR}[)\]]`,
    String.raw`[([][^()[\]]*\p{L}[.,]{0,2} ${YEAR}[^()[\]]*[)\]]`,
  ].join('|'),
  'gu',
);

function numbersIn(marker: RegExpExecArray): number[] {
  return [...(marker.groups?.numbers ?? '').matchAll(/(\d+)(?: ?[–-] ?(\d+))?/g)].flatMap(
    ([, first, last = first]) =>
      Array.from({ length: Number(last) - Number(first) + 1 }, (_, step) => Number(first) + step),
  );
}

/**
 * Sentences as printed, with CITE at the marker of `cited` and OTHER at the rest. Nothing says which marker
 * that is: it is the one with the paper's author, or else with the number that most of the sentences share.
 * A sentence where this leaves a doubt is dropped.
 */
export function markSentences(sentences: readonly string[], cited: Paper): string[] {
  const parsed = sentences
    .filter((sentence) => sentence.length <= LONGEST_SENTENCE)
    .map((sentence) => sentence.replace(/\s+/g, ' ').trim())
    .map((text) => ({ text, markers: [...text.matchAll(MARKER)] }));

  const author = normalTitle(
    surname(cited.authors[0] ?? '')
      .split(' ')
      .at(-1)!,
  );
  const namesAuthor = ([marker]: RegExpExecArray): boolean =>
    Boolean(author) && marker.split(/[\s,;([]+/).some((word) => normalTitle(word) === author);
  const uses = new Map<number, number>();
  for (const { markers } of parsed)
    for (const number of new Set(markers.flatMap(numbersIn))) uses.set(number, (uses.get(number) ?? 0) + 1);
  const mostUses = Math.max(...uses.values());
  const hasNumber = (marker: RegExpExecArray): boolean =>
    numbersIn(marker).some((number) => uses.get(number) === mostUses);
  const isTarget = parsed.some(({ markers }) => markers.some(namesAuthor)) ? namesAuthor : hasNumber;

  const marked = parsed.flatMap(({ text, markers }) => {
    const targets = markers.filter(isTarget);
    if (targets.length !== 1) return [];
    let position = 0;
    return text.replace(MARKER, () => (markers[position++] === targets[0] ? CITE : OTHER));
  });
  return [...new Set(marked)];
}
