import { CITE, MATH, OTHER } from '../../../model/text/markers';
import type { Evidence } from '../../recommend/advisor';
import { blank, type Draft } from '../draft';
import { citesAsNoun } from '../english/grammar';

/** What the author wrote about the paper in an earlier manuscript. Its other citations and formulas become blanks. */
export function reuseOf({ sentences }: Evidence): Draft | undefined {
  const own = sentences.find(({ own, text }) => own && text.split(CITE).length === 2);
  if (!own) return undefined;
  const text = own.text
    .replace(/(?:\[(?:CITE|OTHER)\],? ?)*\[(?:CITE|OTHER)\]/g, (group) =>
      group.includes(CITE) ? CITE : OTHER,
    )
    .replaceAll(OTHER, blank('citation'))
    .replaceAll(MATH, blank('formula or reference'));
  const source = own.citing.title ? `Your manuscript “${own.citing.title}”` : 'Your earlier manuscript';
  return {
    text,
    typed: '',
    textual: citesAsNoun(text),
    kind: 'reuse',
    origin: 'reused from your earlier manuscript',
    grounds: [{ source, text: own.text }],
    ghost: false,
  };
}
