// Just enough grammar to tell a noun phrase from a clause.
import { isOpen, type Phrase, type Token } from './tokens';

const isComma = (token?: Token): boolean => token?.text === ',';
export const isParticiple = (token?: Token): boolean =>
  token?.verb?.form === 'past' || /^(?:given|known|drawn|driven|written)$/.test(token?.lower ?? '');
export const isGerund = (token?: Token): boolean => token?.verb?.form === 'ing';
const isNominal = (token?: Token): boolean =>
  !!token && (token.noun || /^[)”]$/.test(token.text) || token.kind === 'marker');
const isPureAdverb = (token?: Token): boolean => !!token?.adverb && !token.noun && !token.adjective;

/** A word that may be a verb, with the words on each side of it. */
interface Slot {
  token: Token;
  lead: Phrase;
  /** The last word of its would-be subject. */
  subject: Token;
  next?: Token;
  hasObject: boolean;
  /** A further noun or adjective follows. */
  goesOn: boolean;
  /** It follows an adjective or a comma, as a noun would. */
  listed: boolean;
}

/** "Controls" in "methylation controls assembly", but not in "quality controls for". */
function isSingularVerb({ token, lead, subject, next, hasObject, goesOn, listed }: Slot): boolean {
  const activity = isGerund(lead[0]);
  if (next?.lower === 'of' || next?.lower === 'for')
    return !token.noun || /^(?:accounts|selects|compensates|calls|allows|competes)$/.test(token.lower);
  if (hasObject || (!token.noun && !(activity && next?.lower === 'from'))) return true;
  if (!next || (activity && (token.verbness < 7 || !goesOn))) return false;
  if (listed) return token.verbness >= 8 && goesOn;
  // A plural noun seldom stands right before another noun or an adjective.
  if (goesOn && !isGerund(next) && !isParticiple(next)) return token.verbness >= 1 || next.adjective;
  const isIdiom =
    /^(?:results in|leads to|acts as|functions as)$/.test(`${token.lower} ${next.lower}`) &&
    !subject.plural &&
    lead.length > 1;
  return isIdiom || token.verbness >= (goesOn ? 3 : 7);
}

/** "Control" in "cells control growth", but not in "optimal control theory". */
function isPluralVerb({ token, lead, subject, next, hasObject, goesOn, listed }: Slot): boolean {
  const activity = isGerund(lead[0]) && (lead[0].verbness > 1 || lead[1]?.kind === 'determiner');
  const agrees =
    subject.kind === 'pronoun' ||
    lead.some((word) => word.plural || (word.lower === 'and' && !/^an?$/.test(lead[0].lower)));
  if (activity || !agrees || next?.lower === 'of' || token.lower.includes('-')) return false;
  if (!token.noun && !token.adjective) return true;
  if (listed || !next) return false;
  if (hasObject) return true;
  if (subject.lower === 'data') return false;
  return subject.plural ? token.verbness >= (goesOn ? 1 : 3) : goesOn && token.verbness >= 7;
}

function isFiniteVerb(phrase: Phrase, position: number): boolean {
  const [token, next, third] = phrase.slice(position);
  const lead = phrase.slice(0, position);
  const subject = lead.findLast((word) => !isPureAdverb(word));
  if (!subject) return false;
  if (token.kind === 'auxiliary')
    return !/^(?:not|be|been|being)$/.test(token.lower) && subject.lower !== 'to';
  if (!token.verb || !(isNominal(subject) || isComma(subject) || subject.kind === 'pronoun')) return false;
  if (/^(?:we|they)$/.test(subject.lower)) return true;
  const slot = {
    token,
    lead,
    subject,
    next,
    hasObject: next?.kind === 'determiner' || /^(?:more|less|fewer)$/.test(next?.lower ?? ''),
    goesOn: !!next && isOpen(next) && !(isParticiple(next) && third?.kind === 'preposition'),
    listed: isComma(subject) || (subject.adjective && !subject.name && !subject.countable),
  };
  if (token.verb.form === 'past')
    return (
      slot.hasObject &&
      token.verbness > 5 &&
      !isComma(subject) &&
      !/^(?:called|named|considered|given)$/.test(token.lower)
    );
  return token.verb.form === 's' ? isSingularVerb(slot) : token.verb.form === 'base' && isPluralVerb(slot);
}

/** The position of the main clause's verb, or -1 where there is none. */
export function mainVerb(phrase: Phrase): number {
  let [subordinate, depth] = [0, 0];
  for (const [i, token] of phrase.entries()) {
    depth += Number(token.text === '(') - Number(token.text === ')');
    if (depth > 0) continue;
    if (token.kind === 'subordinator') {
      // In "genes that regulate growth", the relative clause has its verb at once.
      const next = phrase.slice(i + 1).find((word) => !isPureAdverb(word));
      if (!next?.verb || next.verb.form === 'ing' || (next.noun && next.verbness < 1)) subordinate++;
    } else if (isFiniteVerb(phrase, i) && subordinate-- === 0) return i;
  }
  return -1;
}

/** The position of the noun that a noun phrase is about, or -1. */
export function headOf(phrase: Phrase): number {
  let head = -1;
  for (const [i, token] of phrase.entries()) {
    const next = phrase[i + 1];
    // "features derived from" and "a network predicting the" go on after their head.
    const trails =
      (isParticiple(token) ||
        (isGerund(token) && next?.kind === 'determiner') ||
        (token.adjective && !token.noun)) &&
      next?.kind !== 'open';
    if (
      head >= 0 &&
      (trails ||
        (phrase[head].plural && phrase[head].lower !== 'data' && (isGerund(token) || isParticiple(token))))
    )
      break;
    if (isOpen(token)) head = token.noun ? i : head;
    else if (token.kind === 'conjunction' || isComma(token)) {
      if (i === 0 || (head === i - 1 && (!phrase[head].adjective || next?.kind === 'determiner'))) break;
    } else if (token.kind !== 'determiner' && token.text !== '“') break;
  }
  return head;
}

/** The words that stand with the one at `position` between two closed words, and the closed word before them. */
export function groupAt(phrase: Phrase, position: number): { opener: string; words: Phrase } {
  const start = phrase.findLastIndex((token, i) => i < position && !isOpen(token));
  const end = phrase.findIndex((token, i) => i > position && !isOpen(token));
  return { opener: phrase[start]?.lower ?? '', words: phrase.slice(start + 1, end < 0 ? undefined : end) };
}

export function isBalanced(phrase: Phrase): boolean {
  const count = (marks: string): number => phrase.filter(({ text }) => marks.includes(text)).length;
  return count('(') === count(')') && count('“‘') === count('”’');
}

/** Whether it can stand as the object of a verb. */
export function isNounPhrase(phrase: Phrase): boolean {
  const last = phrase.at(-1);
  return (
    headOf(phrase) >= 0 &&
    (isNominal(last) ||
      (!!last && isOpen(last) && phrase.length > 3 && (last.adverb || last.verb?.form === 'base'))) &&
    mainVerb(phrase) < 0 &&
    isBalanced(phrase) &&
    !phrase.some(
      ({ kind, lower }) => kind === 'marker' || (kind === 'pronoun' && !/^(?:it|them|they)/.test(lower)),
    )
  );
}

/** Whether CITE is a part of the sentence, as in "[CITE] show" or "the model of [CITE]", and no aside. */
export function citesAsNoun(sentence: string): boolean {
  return /(?:^|[,;] |\b(?:by|of|in|from|to|with|see|follow|following|while|whereas|unlike|and) )\[CITE\]/i.test(
    sentence,
  );
}
