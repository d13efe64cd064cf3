// Titles are written in a clipped style, and exports damage them. A sentence built on one inherits its faults.
import type { Statement } from '../contribution';
import { lacksArticle } from '../english/articles';
import { isGerund, isParticiple } from '../english/grammar';
import { isOpen, parse, type Phrase, type Token } from '../english/tokens';

/** An aside in brackets, a date, a numbered part, a line number inside a word, or a stray "it". */
const HEADLINE_MARKS =
  /\((?![\w-]+\))|[&;]|, (?:\S+, )?(?:19|20)\d\d|\b\d\. |^[\d,+]+ |\b[A-Za-z][a-z]{2,}\d{3}\b|\b[a-z]{5,}s\d$| it /;

const MODIFYING_PLURALS =
  /(?:series|species|means|bayes|systems|materials|fisheries|communications|sports|earnings|savings|sales|arts|operations|rights)$/;

/** A verb that was taken for a noun, or a plural that modifies one: "cells act as", "expressions treatment". */
function isMisread(phrase: Phrase, position: number): boolean {
  const [before, token, next] = [phrase[position - 1], phrase[position], phrase[position + 1]];
  if (
    !before ||
    !isOpen(before) ||
    !before.noun ||
    isGerund(before) ||
    phrase.some(({ kind }) => kind === 'subordinator')
  )
    return false;
  const isVerb =
    /^(?:base|s)$/.test(token.verb?.form ?? '') &&
    token.verbness >= 5 &&
    !!next &&
    (token.plural || before.plural || !token.noun);
  return (
    isVerb ||
    (before.plural &&
      /s$/.test(before.text) &&
      !before.name &&
      !MODIFYING_PLURALS.test(before.lower) &&
      (token.adjective ? !isParticiple(token) && !!next?.noun : token.noun) &&
      !isGerund(token))
  );
}

/** Neither a known word nor plainly a name: a misprint, or a word of another language. */
function isStrange({ known, text }: Token): boolean {
  return !known && /^\p{L}\p{Ll}*$/u.test(text.replace(/.*[-–/]/, ''));
}

/** A comma may stand for a colon, and a bare list such as "farms, pipes and streams" is as often a play on words. */
function isLooseTopic(phrase: Phrase): boolean {
  const last = phrase.at(-1)!;
  const commas = phrase.flatMap(({ text }, i) => (text === ',' ? i : []));
  const isList = phrase.some(({ lower }) => lower === 'and');
  return (
    (isOpen(last) && !last.noun) ||
    (!isList && commas.some((i) => !phrase[i - 1]?.adjective)) ||
    (commas.length > 0 &&
      !phrase.some(({ kind }) => kind === 'preposition') &&
      phrase.filter(({ text }) => text.length > 8).length < 2)
  );
}

/** Whether the statement shows a sign of not being a sound sentence as it stands. */
export function hasRoughEdges({ shape, text, setting = '', task = '', rough }: Statement): boolean {
  // A question is quoted as it is.
  if (text.includes('?')) return !!rough;
  const phrase = parse(`${setting} ${task && `for ${task} with`} ${text}`);
  // A claim has verbs by right.
  const isFaulty = (token: Token, i: number): boolean =>
    shape === 'claim'
      ? token.verbness < 2 && lacksArticle(phrase, i)
      : lacksArticle(phrase, i) || isMisread(phrase, i);
  return (
    !!rough ||
    HEADLINE_MARKS.test(text) ||
    (shape === 'topic' && isLooseTopic(parse(text))) ||
    phrase.filter(isStrange).length > 2 ||
    phrase.some((token, i) => isOpen(token) && isFaulty(token, i))
  );
}
