// Titles are written in a clipped style, and exports damage them. A sentence built on one inherits its faults.
import type { Statement } from '../contribution';
import { ABSTRACT_ENDING } from '../english/articles';
import { isGerund, isParticiple } from '../english/grammar';
import { isOpen, parse, type Phrase, type Token } from '../english/tokens';

/** A singular noun that ends a phrase with no determiner, and is not known to stand bare: "control by eye". */
function lacksArticle(phrase: Phrase, position: number): boolean {
  const [head, next, third] = phrase.slice(position);
  const endsPhrase =
    !next || (!isOpen(next) && next.text !== '(') || (!next.noun && third?.kind === 'preposition');
  if (!endsPhrase || !head.noun || head.plural || head.name || isGerund(head) || isParticiple(head))
    return false;
  const start = phrase
    .slice(0, position)
    .findLastIndex(({ kind, text }) => !/^(?:open|conjunction)$/.test(kind) && text !== ',');
  const isModifier = head.adjective && /^(?:and|or|,)$/.test(next?.lower ?? '');
  const isDetermined =
    phrase[start]?.kind === 'determiner' ||
    phrase.slice(start + 1, position).some(({ lower }) => /'s$/.test(lower));
  // "Stop of" would be "the stop of", whatever the noun does elsewhere.
  const standsBare = head.countable
    ? /(?:ent|ic|ul)ation$/.test(head.lower)
    : ABSTRACT_ENDING.test(head.lower) || (next?.lower !== 'of' && head.bare);
  return (
    !isDetermined &&
    !isModifier &&
    !standsBare &&
    !(head.verbness >= 5 && phrase[position - 1]?.lower === 'to')
  );
}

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
  const isVerb = /^(?:base|s)$/.test(token.verb?.form ?? '') && token.verbness >= 5 && !!next;
  return (
    isVerb ||
    (before.plural &&
      /s$/.test(before.text) &&
      !before.name &&
      token.noun &&
      !token.adjective &&
      !isGerund(token))
  );
}

/** Neither a known word nor plainly a name: a misprint, or a word of another language. */
function isStrange({ known, text }: Token): boolean {
  return !known && /^\p{L}\p{Ll}*$/u.test(text.replace(/.*[-–/]/, ''));
}

/** Whether the statement shows a sign of not being a sound sentence as it stands. */
export function hasRoughEdges({ shape, text, setting = '', task = '', rough }: Statement): boolean {
  const phrase = parse(`${setting} ${task && `for ${task} with`} ${text}`);
  const hasHeadlineMarks =
    /\((?![\w-]+\))|[&;]|, (?:\S+, )?(?:19|20)\d\d|\b\d\. |^[\d,+]+ |\b[A-Za-z][a-z]{2,}\d{3}\b| it /.test(
      text,
    );
  // A claim has verbs by right.
  const isFaulty = (i: number): boolean =>
    shape === 'claim'
      ? !(phrase[i].verb && phrase[i].verbness > 1) && lacksArticle(phrase, i)
      : lacksArticle(phrase, i) || isMisread(phrase, i);
  return (
    !!rough ||
    hasHeadlineMarks ||
    // A comma between two nouns and no list stands for a colon.
    (shape === 'topic' &&
      !text.includes(' and ') &&
      phrase.some(({ text }, i) => text === ',' && !phrase[i - 1]?.adjective)) ||
    // A bare list, such as "farms, pipes and streams", is as often a play on words.
    (shape === 'topic' && text.includes(',') && !phrase.some(({ kind }) => kind === 'preposition')) ||
    phrase.filter(isStrange).length > 2 ||
    (!text.includes('?') && phrase.some((token, i) => isOpen(token) && isFaulty(i)))
  );
}
