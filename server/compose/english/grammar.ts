// Just enough grammar to tell a noun phrase from a clause, and to make a title's clipped phrases whole.
import { indefiniteArticle } from './inflection';
import { isOpen, spell, wordSet, type Phrase, type Token } from './tokens';

/** Followed by "of", these name a piece of work and not its subject, and take "a". */
export const KINDS_OF_WORK =
  wordSet(`analysis study comparison evaluation investigation assessment examination exploration
  characterization characterisation description account theory model meta-analysis
  reassessment reanalysis re-examination critique map atlas catalog catalogue taxonomy proof derivation`);

const isComma = (token?: Token): boolean => token?.text === ',';
export const isParticiple = (token?: Token): boolean =>
  token?.verb?.form === 'past' || /^(?:given|known|drawn|driven|written)$/.test(token?.lower ?? '');
export const isGerund = (token?: Token): boolean => token?.verb?.form === 'ing';
const isNominal = (token?: Token): boolean =>
  !!token && (token.noun || /^[)”]$/.test(token.text) || token.kind === 'marker');
const isPureAdverb = (token?: Token): boolean => !!token?.adverb && !token.noun && !token.adjective;

function isFiniteVerb(phrase: Phrase, position: number): boolean {
  const [token, next] = phrase.slice(position);
  const subject = phrase.slice(0, position).findLast((word) => !isPureAdverb(word));
  if (!subject) return false;
  if (token.kind === 'auxiliary')
    return !/^(?:not|be|been|being)$/.test(token.lower) && subject.lower !== 'to';
  if (!token.verb || !(isNominal(subject) || isComma(subject) || subject.kind === 'pronoun')) return false;
  if (/^(?:we|they)$/.test(subject.lower)) return true;
  const hasObject = next?.kind === 'determiner' || /^(?:more|less|fewer)$/.test(next?.lower ?? '');
  const goesOn =
    !!next && isOpen(next) && !(isParticiple(next) && phrase[position + 2]?.kind === 'preposition');
  const modified = subject.adjective && !subject.name && !subject.countable;
  if (token.verb.form === 's') {
    if (next?.lower === 'of' || next?.lower === 'for')
      return !token.noun || /^(?:accounts|selects|compensates|calls|allows|competes)$/.test(token.lower);
    if (hasObject || (!token.noun && !(isGerund(phrase[0]) && next?.lower === 'from'))) return true;
    if (isGerund(phrase[0]) && (token.verbness < 7 || !goesOn)) return false;
    if (modified || isComma(subject)) return token.verbness >= 8 && goesOn;
    // A plural noun seldom stands right before another noun or an adjective.
    if (goesOn && !isGerund(next) && !isParticiple(next)) return token.verbness >= 1 || next.adjective;
    return (
      !!next &&
      (token.verbness >= 7 ||
        (token.verbness >= 3 && goesOn) ||
        (/^(?:results in|leads to|acts as|functions as)$/.test(`${token.lower} ${next.lower}`) &&
          !subject.plural &&
          position > 1))
    );
  }
  if (token.verb.form !== 'base' || next?.lower === 'of' || token.lower.includes('-')) return false;
  const lead = phrase.slice(0, position);
  const activity = isGerund(lead[0]) && (lead[0].verbness > 1 || lead[1]?.kind === 'determiner');
  const agrees =
    !activity &&
    (subject.plural ||
      subject.kind === 'pronoun' ||
      lead.some((word) => word.plural || word.lower === 'and'));
  if (!token.noun && !token.adjective) return agrees;
  if (modified || isComma(subject) || !agrees || !next || (subject.lower === 'data' && !hasObject))
    return false;
  return (
    hasObject ||
    (subject.plural ? token.verbness >= 3 || (goesOn && token.verbness >= 1) : goesOn && token.verbness >= 7)
  );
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
    if (head >= 0 && (trails || (phrase[head].plural && (isGerund(token) || isParticiple(token))))) break;
    if (isOpen(token)) head = token.noun ? i : head;
    else if (token.kind === 'conjunction' || isComma(token)) {
      if (i === 0 || (head === i - 1 && !phrase[head].adjective)) break;
    } else if (token.kind !== 'determiner' && token.text !== '“') break;
  }
  return head;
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

/** Spells a phrase, with the article that a title leaves out. */
export function withArticle(phrase: Phrase): string {
  const text = spell(phrase);
  const position = headOf(phrase);
  const head = phrase[position];
  if (
    !head ||
    phrase[0].kind === 'determiner' ||
    /^(?!(?:19|20)\d\d$)\d+$|^(?:one|two|three|four|five|six|ten|many|more)$/.test(phrase[0].lower)
  )
    return text;
  if (phrase.slice(0, position).some(({ lower }) => /'s?$/.test(lower))) return text;
  // In "structure, function and evolution of", one article serves them all.
  const rest = spell(phrase.slice(position + 1)).replace(
    /^(?:(?:, [\w-]+)+,? )?and (?!the )(?:\S+ ){1,2}?(?=of )/,
    '',
  );
  const governs = /^(?:of|between) /.test(rest);
  if (governs && KINDS_OF_WORK.has(head.lower) && !/^(?:and|,)/.test(phrase[position + 1].lower))
    return `${indefiniteArticle(text)} ${text}`;
  if (
    governs &&
    ((phrase[position + 1].lower === 'and' && head.plural) || (isGerund(head) && rest.startsWith('between')))
  )
    return text;
  if (governs)
    return position > 0 &&
      (head.plural
        ? phrase[0].adjective
        : !head.countable &&
          /^(?:new|novel|improved|fast|accurate|efficient|robust|rapid|scalable|practical|neural|simple)$/.test(
            phrase[0].lower,
          ))
      ? text
      : `the ${text}`;
  if (/^(?:19|20)\d\d /.test(text) && !head.plural) return `the ${text}`;
  const goesOn = phrase[position + 1]?.text === '(' && !!phrase[position + 4] && isOpen(phrase[position + 4]);
  const mayBeVerb = !!head.verb && !!phrase[position - 1]?.plural && phrase[position - 1].lower !== 'data';
  if (
    goesOn ||
    mayBeVerb ||
    head.plural ||
    !head.countable ||
    phrase[position + 2] === head ||
    phrase[position + 1]?.kind === 'conjunction' ||
    isComma(phrase[position + 1])
  )
    return text;
  return `${position > 0 && phrase[0].name && !phrase[0].adjective && !(phrase[0].known && /^[A-Z]+$/.test(phrase[0].text)) && !/^\d/.test(text) ? 'the' : indefiniteArticle(text)} ${text}`;
}

/** Whether CITE is a part of the sentence, as in "[CITE] show" or "the model of [CITE]", and no aside. */
export function citesAsNoun(sentence: string): boolean {
  return /(?:^|[,;] |\b(?:by|of|in|from|to|with|see|follow|following|while|whereas|unlike|and) )\[CITE\]/i.test(
    sentence,
  );
}
