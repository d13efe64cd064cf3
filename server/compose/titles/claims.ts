import type { Statement } from '../contribution';
import { withArticle } from '../english/articles';
import { headOf, isBalanced, isGerund } from '../english/grammar';
import { isOpen, spell, type Phrase } from '../english/tokens';

/** A claim that ends by saying in what it was seen. */
const ORGANISM =
  /^(.*(?<!role|roles|involved|results?|changes|than|not|but|and|only)) in (mice|rats|humans|zebrafish|plants|(?:budding |fission )?yeast|Drosophila|Arabidopsis|(?:[A-Z]\.|[A-Z][a-z]+) [a-z]+(?:us|ae|is|i|ans|um)|(?:[\w+-]+ ){1,3}(?:cells|mice|patients|neurons))$/;
const MEANS =
  /(?:analys[ie]s|survey|comparison|assays?|experiments?|screens?|screening|sequencing|profiling|stud(?:y|ies)|approach|mapping|imaging|omics|modell?ing|simulations?)$/;

/** "A screen reveals X" says what the authors found, and how. */
function readDiscovery(subject: Phrase, [verb, ...found]: Phrase): Statement | undefined {
  const isClause = found[0].lower === 'that';
  const goesOn = !isClause && found.some((token) => token.verb?.form === 's' && token.verbness > 6);
  if (goesOn || !MEANS.test(subject[headOf(subject)]?.lower ?? '')) return undefined;
  const means = withArticle(subject);
  return {
    shape: 'action',
    verb: !isClause && /^(?:identif|uncover)/.test(verb.lower) ? 'identify' : isClause ? 'find' : 'report',
    text: spell(found),
    setting: `${/^an? (?!.*approach$)/.test(means) ? 'in' : 'through'} ${means}`,
  };
}

/** A title that is a clause, with its verb at `verb`. */
export function readClaim(phrase: Phrase, verb: number): Statement[] {
  const [subject, predicate] = [phrase.slice(0, verb), phrase.slice(verb)];
  const last = phrase.at(-1)!;
  const whole =
    isBalanced(phrase) &&
    predicate.length > 1 &&
    !/^\d/.test(predicate[1].text) &&
    (isOpen(last) || last.kind === 'mark');
  // In three or four words, "data access design" is no more a clause than a compound.
  const sure =
    (phrase.length > 4 && !(predicate.length === 2 && last.countable && !last.plural)) ||
    predicate[0].kind === 'auxiliary' ||
    !predicate[0].noun;
  if (!whole || !sure || predicate[0].verb?.lemma === 'say' || (headOf(subject) < 0 && !isGerund(subject[0])))
    return [];
  const text = `${isGerund(subject[0]) ? spell(subject) : withArticle(subject)} ${spell(predicate)}`;
  if (
    /^(?:reveal|identify|uncover|show|demonstrate|suggest|indicate)$/.test(predicate[0].verb?.lemma ?? '')
  ) {
    return [readDiscovery(subject, predicate) ?? { shape: 'claim', text, verb: 'report' }];
  }
  const [, finding, organism] = ORGANISM.exec(text) ?? [];
  return [
    { shape: 'claim', text },
    ...(organism ? [{ shape: 'claim' as const, text: finding, setting: `in a study of ${organism}` }] : []),
  ];
}
