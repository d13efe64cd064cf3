// What may be taken from after a verb in someone's sentence, so that it still says nothing else.
import { mainVerb } from '../english/grammar';
import { spell, wordSet, type Phrase } from '../english/tokens';
import { isIntroduced, MOST_WORDS, openings, standsAlone, withoutPraise } from './short-phrases';

const DOING =
  wordSet(`study investigate explore examine address survey review analyze analyse use employ exploit train learn identify measure
  estimate derive evaluate leverage utilize encode extract generate predict collect annotate characterize capture compute
  induce detect select produce optimize maximize minimize provide discuss define implement perform conduct
  assess test quantify simulate calculate determine establish outline summarize propagate construct build create develop
  design introduce acquire mine rank classify parse infer discover solve handle adopt exhibit uncover reconstruct visualize
  illustrate highlight consider tackle formalize generalize enhance expand invent segment harvest compile cluster label tune
  refine decompose modify stack aggregate score prune sample filter smooth approximate enforce constrain penalize preserve
  retrieve recognize disambiguate resolve distinguish track store share accelerate regularize normalize adjust validate`);
/** These say something else when they lose their second object, as in "treat parsing as tagging". */
const RELATING =
  wordSet(`compare combine treat formulate apply extend adapt incorporate integrate model map cast replace
  convert transform view regard frame recast pose assign link align project augment add inject represent embed translate relate`);

/** What authors do in a paper, as opposed to what they note, believe or achieve. */
export function isPlainVerb(lemma: string): boolean {
  return DOING.has(lemma) || RELATING.has(lemma);
}

/** The words up to the end of the clause, where they are few and hold no further clause. */
function toClauseEnd(phrase: Phrase): Phrase[] {
  const end = phrase.findIndex(({ text }) => /^[.;,]$/.test(text));
  const words = phrase.slice(0, end);
  const isList =
    phrase[end]?.text === ',' && !/^(?:which|where|while|but|\w+ing)$/.test(phrase[end + 1]?.lower ?? '');
  const isPlain = words.every(({ kind }) => !/^(?:subordinator|auxiliary|mark|pronoun)$/.test(kind));
  return phrase[0]?.kind !== 'preposition' &&
    end > 0 &&
    end < MOST_WORDS &&
    !isList &&
    isPlain &&
    words.at(-1)!.noun &&
    mainVerb(words) < 0
    ? [words]
    : [];
}

/** `phrase` starts at a verb; gives what may follow it. Only a verb with one plain object can lose the rest. */
export function complementsOf([verb, ...rest]: Phrase): string[] {
  const lemma = verb?.verb?.lemma ?? '';
  const object = withoutPraise(rest);
  const cuts = openings(object).filter(
    (words) =>
      DOING.has(lemma) || (RELATING.has(lemma) && /\b(?:with|to|as|into|onto|by|and)\b/.test(spell(words))),
  );
  // "Use X to do Y" is the commonest account of a method.
  const to = /^(?:use|employ|exploit|leverage|train|apply|utilize)$/.test(lemma)
    ? object.findIndex(({ lower }) => lower === 'to')
    : -1;
  const aims =
    to > 0 && object[to + 1]?.verb?.form === 'base'
      ? openings(object.slice(to + 2), MOST_WORDS - to - 2).map((end) => [...object.slice(0, to + 2), ...end])
      : [];
  const texts = [...cuts, ...aims, ...toClauseEnd(object)].filter((words) => standsAlone(words)).map(spell);
  // Of two cuts the longer says more, and is less often clipped.
  return [...new Set(texts)]
    .filter(isIntroduced)
    .sort((a, b) => b.length - a.length)
    .slice(0, 2);
}
