import { isTitleCase, proseCase } from '../english/casing';
import { isGerund } from '../english/grammar';
import { isOpen, spell, splitAt } from '../english/tokens';
import { specificTerms } from './short-phrases';

/** The ends of a title's noun compounds that can stand without an article: "machine translation", "word vectors". */
export function termsOfTitle(title: string): Set<string> {
  const compounds = splitAt(
    proseCase(title, '', isTitleCase(title)),
    (token) => !isOpen(token) || token.verbness > 6,
  );
  const whole = compounds.filter(
    (words) => words.at(-1)!.noun && (words.at(-1)!.plural || !words.at(-1)!.countable),
  );
  const ends = whole.flatMap((words) => words.slice(0, -1).map((_, i) => words.slice(i)));
  return new Set(
    ends
      .filter(([first]) => !isGerund(first))
      .map(spell)
      .filter((text) => specificTerms(text).length > 0),
  );
}
