// Titles are written in a clipped style, and exports damage them. A sentence built on one inherits its faults.
import type { Statement } from '../contribution';
import { isGerund, isParticiple } from '../english/grammar';
import { usageOf } from '../english/lexicon';
import { isOpen, parse, type Phrase, type Token } from '../english/tokens';
import { isTool } from './words';

/** A singular noun that ends a phrase with no determiner, and is not known to stand bare: "control by eye". */
function lacksArticle(phrase: Phrase, position: number): boolean {
  const [head, next] = phrase.slice(position);
  const endsPhrase = !next || !isOpen(next) || (!next.noun && phrase[position + 2]?.kind === 'preposition');
  if (!endsPhrase || !head.noun || head.plural || head.name || isGerund(head) || isParticiple(head))
    return false;
  const opener = phrase
    .slice(0, position)
    .findLast(({ kind, text }) => kind !== 'open' && kind !== 'conjunction' && text !== ',');
  const standsBare =
    !head.countable &&
    ((position > 0 && isOpen(phrase[position - 1])) ||
      usageOf(head.lower)?.classes.includes('m') ||
      /(?:ion|ity|ics|sis|ism|ncy|nce|phy|ogy)$/.test(head.lower));
  return opener?.kind !== 'determiner' && !standsBare && head.verbness < 5;
}

/** Neither a known word nor plainly a name: a misprint, or a term whose case is a guess. */
function isStrange({ known, text }: Token): boolean {
  return !known && /^\p{L}\p{Ll}*$/u.test(text.replace(/.*[-–/]/, ''));
}

/** Whether the statement shows a sign of not being a sound sentence as it stands. */
export function hasRoughEdges(statement: Statement, title: string): boolean {
  const { text, name, setting = '' } = statement;
  const phrase = parse(`${setting} ${text}`);
  const verb = 'verb' in statement ? statement.verb : undefined;
  const hasHeadlineMarks = /[(&']|, (?:\S+, )?(?:19|20)\d\d|\b\d\. |, with a focus|^\d/.test(text);
  // "A tour of X" or "a steady state" is seldom something that its authors describe.
  const isVague = /^an? /.test(text) && verb === 'describe' && !isTool(phrase);
  const isLooseGerund = verb === 'discuss' && isGerund(phrase[0]);
  const isGloss = !!name && !/^(?:an?|the) /.test(text);
  const isBareName = !name && phrase.filter(isOpen).length < 3 && title.includes(':');
  return (
    hasHeadlineMarks ||
    isVague ||
    isLooseGerund ||
    isGloss ||
    isBareName ||
    phrase.some((token, i) => isOpen(token) && (isStrange(token) || lacksArticle(phrase, i)))
  );
}
