// What one part of a title says, by its shape: a question, a claim, an activity or a noun phrase.
import { action, type Statement } from '../contribution';
import { capitalise } from '../english/casing';
import { isBalanced, isGerund, isNounPhrase, mainVerb } from '../english/grammar';
import { isOpen, spell, splitAt, type Phrase } from '../english/tokens';
import { readActivity } from './activities';
import { readClaim } from './claims';
import { readNounPhrase, topicOf } from './noun-phrases';
import type { Part } from './parts';
import { readQuestion } from './questions';

/** "Attention is all you need", "Show, attend and tell" or "More guns, less crime": nothing to build a sentence on. */
function isSlogan(phrase: Phrase): boolean {
  const [first, second] = phrase;
  const personal =
    first.text === 'I' ||
    phrase.some(({ text }) => /^(?:we|you|your|my|me|our|us|let's|you're|we're)$/.test(text));
  const commands =
    first.verb?.form === 'base' &&
    (second?.kind === 'determiner' ||
      (second?.adverb &&
        !second.adjective &&
        !second.noun &&
        !(phrase[2]?.adjective || isGerund(phrase[2]))) ||
      (second?.lower === 'to' && first.verbness > 6) ||
      (!first.noun && !first.adjective));
  const items = splitAt(phrase, ({ text }) => text === ',');
  const chants =
    items.length > 1 &&
    items.some(
      ([word]) =>
        /^(?:more|less|better|faster|no|not)$/.test(word.lower) ||
        (word.verb?.form === 'base' && word.verbness > 5),
    );
  return personal || commands || chants || first.text === '“' || /^(?:more|less|death|no)$/.test(first.lower);
}

/** An article straight after a noun means a verb that was missed, or punctuation that was lost. */
function runsOn(phrase: Phrase): boolean {
  if (
    phrase.some(
      ({ text }, i) =>
        text === 'A' &&
        (isGerund(phrase[i - 1]) ||
          (phrase[i + 1]?.adjective && !phrase[i + 1].name && phrase[i + 2]?.adjective)),
    )
  )
    return true;
  return phrase.some(
    (token, i) =>
      i > 1 &&
      /^(?:an?|the)$/.test(token.text) &&
      isOpen(phrase[i - 1]) &&
      !phrase[i - 1].adjective &&
      !isGerund(phrase[i - 1]) &&
      phrase[i - 2].lower !== 'to' &&
      phrase[i - 1].verbness < 7,
  );
}

/** Nothing where the part is no English phrase that a sentence can be built on. */
export function readPart({ source, phrase }: Part): Statement[] {
  const [first, ...rest] = phrase;
  if (!first || isSlogan(phrase) || !isBalanced(phrase)) return [];
  if (first.kind === 'auxiliary' || first.kind === 'subordinator') {
    const reported = readQuestion(phrase);
    const isQuotable = source.endsWith('?') && phrase.filter(isOpen).length > 2;
    return reported.length || !isQuotable
      ? reported
      : [action('address', `the question “${capitalise(spell(phrase))}?”`)];
  }
  if (/[?!]$/.test(source) || (!isOpen(rest.at(-1) ?? first) && rest.at(-1)?.kind !== 'mark')) return [];
  const verb = first.kind === 'preposition' && first.lower !== 'using' ? -1 : mainVerb(phrase);
  if (verb > 0) return readClaim(phrase, verb);
  if (runsOn(phrase) || rest.some(({ lower }, i) => /^(?:why|how|what)$/.test(lower) && !isGerund(phrase[i])))
    return [];
  const isSubject = isGerund(rest[0]) || isNounPhrase(rest);
  if (/^(?:on|about|concerning)$/.test(first.lower) && isSubject) {
    return isGerund(rest[0])
      ? [action('discuss', spell(rest).replace(/^using /, 'the use of '))]
      : topicOf(rest).map((topic) => ({
          ...topic,
          // "On evaluation of" is about no one evaluation.
          text: isOpen(rest[0]) ? topic.text.replace(/^an? /, 'the ') : topic.text,
          verb: 'discuss',
        }));
  }
  if (/^towards?$/.test(first.lower) && isSubject) return [action('work', spell(phrase))];
  if (first.lower === 'using' && rest.length) return [action('use', spell(rest))];
  if (/^(?:revisited|re-examined|reconsidered)$/.test(phrase.at(-1)!.lower)) {
    return topicOf(phrase.slice(0, phrase.at(-2)?.text === ',' ? -2 : -1)).map((topic) => ({
      ...topic,
      verb: 'revisit',
    }));
  }
  return readActivity(phrase) ?? readNounPhrase(phrase);
}
