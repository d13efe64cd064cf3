// Signs that a sentence rests on a guess about a title. They count where nothing else is known of the paper.
import type { Statement } from '../contribution';
import { KINDS_OF_WORK } from '../english/articles';
import { isOrdinary, isTitleCase } from '../english/casing';
import { groupAt, headOf, isGerund, isParticiple, mainVerb } from '../english/grammar';
import { isPrefix, isUnfamiliar, ORDINARY_ENDING } from '../english/spelling';
import { isOpen, parse, wordSet, type Phrase } from '../english/tokens';
import { hasDoubtfulCapitals } from './doubtful-capitals';
import { DOCUMENTS, singularOf } from './words';

/** With these a title jokes, boasts or paints a picture. */
const FIGURATIVE =
  wordSet(`astounding surprising surprisingly unreasonable subtle curious strange amazing embarrassingly frustratingly
  ridiculously magic myth myths tale tales quest journey tour road art joy promise perils pitfalls curse blessing bag
  tricks secret secrets mystery mysteries puzzle dawn birth war good bad ugly really truly just ultimate
  adventure adventures marriage odyssey saga zoo hunt dance battle ghost demon lunch devil holy fun dream dreams cool frontier
  everyone everybody dummies state-of-the-art`);
/** A paper is one of these, and is not about one. */
const NO_SUBJECTS = wordSet('update list title survey overview status progress outline case paper thesis');

/** More nouns in a row than this have lost a mark between them. */
const LONGEST_COMPOUND = 5;

/** The title's own slips: "the network evolution", "an automatic identification of", "globular-proteins". */
function hasSlip(phrase: Phrase): boolean {
  return phrase.some((token, i) => {
    const next = phrase[i + 1];
    if (token.kind === 'mark') return !/[,()“”?]/.test(token.text);
    // In "textual similarity multilingual and crosslingual evaluation", a mark was lost.
    const runsOn = next?.adjective && !next.noun && !next.verb && phrase[i + 2]?.lower === 'and';
    if (runsOn && token.noun && !token.adjective) return true;
    if (!isOpen(token) || (next && isOpen(next)) || token.name) return false;
    const [modifier, noun] = token.lower.split('-');
    if (noun && token.plural && !isPrefix(modifier) && parse(modifier)[0]?.adjective) return true;
    const { opener, words } = groupAt(phrase, i);
    if (
      words.length > LONGEST_COMPOUND &&
      words.filter(({ adjective }) => !adjective).length >= LONGEST_COMPOUND
    )
      return true;
    // "A trillion parameter models".
    if (/^an?$/.test(opener) && token.plural && !token.verb && !/^(?:few|\w+ics)$/.test(words[0].lower))
      return true;
    if (/^an?$/.test(opener) && /(?:ware|information|evidence|research|equipment)$/.test(token.lower))
      return true;
    if (phrase[i - 1]?.text === ',' && token.adverb && !next) return true;
    const isActivity = /(?:ation|ution|ction|ing)$/.test(token.lower) && !token.countable && token.noun;
    if (!isActivity || KINDS_OF_WORK.has(token.lower)) return false;
    return opener === 'the'
      ? !next && words.length > 1 && words.length < 5 && !words.some(({ name }) => name)
      : /^an?$/.test(opener) && (/^automat/.test(words[0].lower) || /(?:ell?|ss|rn)ing$/.test(token.lower));
  });
}

function isFigurative(phrase: Phrase): boolean {
  const position = headOf(phrase);
  return (
    phrase.some(({ text }) => FIGURATIVE.has(text)) ||
    (phrase[position + 1]?.lower === 'of' && !phrase[position].name && isUnfamiliar(phrase[position].lower))
  );
}

/** Few or plain words may name a field or be a metaphor, and a gerund may be an activity or a kind of thing. */
function isUnclearTopic(phrase: Phrase): boolean {
  const head = phrase[headOf(phrase)];
  const noun = head ? singularOf(head) : '';
  return (
    phrase.filter(isOpen).flatMap(({ text }) => text.split('-')).length < 3 ||
    /^(?:year|decade|insight|lesson)$/.test(noun) ||
    phrase.some(({ lower }) => /^(?:towards?|those|these)$/.test(lower)) ||
    (!head?.plural && (NO_SUBJECTS.has(noun) || DOCUMENTS.has(noun))) ||
    phrase.every(({ lower, name }) => lower.length < 8 && !name && !ORDINARY_ENDING.test(lower)) ||
    (/^[a-z]{3,}ing$/.test(phrase[0].text) && !/^(?:of|and|in)$/.test(phrase[1].lower))
  );
}

/** A noun may have been taken for the verb ("functions for camera pose regression"), or a joke for a finding. */
function isUnclearClaim(phrase: Phrase): boolean {
  const position = mainVerb(phrase);
  const [subject, verb, next] = phrase.slice(position - 1);
  return (
    position < 1 ||
    // Two clauses that only a comma joins.
    phrase.some(({ text }, i) => i > position && text === ',' && mainVerb(phrase.slice(i + 1)) > 0) ||
    phrase.slice(0, position).some(({ kind }) => kind === 'subordinator') ||
    (verb.noun && (verb.verbness < 5 || !next || /^(?:preposition|conjunction|mark)$/.test(next.kind))) ||
    (verb.noun && !verb.plural && !subject.plural) ||
    (verb.kind === 'auxiliary' && (isGerund(next) || isUnfamiliar(phrase.at(-1)!.lower)))
  );
}

/** Whether a statement that was read from the title may be false or ill-formed for all that it parses. */
export function isGuess({ shape, text, setting = '', task = '', name }: Statement, title: string): boolean {
  const phrase = parse(text);
  const isBare = shape === 'thing' && !name && !task && !phrase.some(({ kind }) => kind === 'preposition');
  const addsArticle = /^an? /.test(text) && !/(?:^|[:.,–—-] )an? /i.test(title);
  return (
    [phrase, parse(setting), parse(task)].some(
      (words) => hasDoubtfulCapitals(words, title) || hasSlip(words) || isFigurative(words),
    ) ||
    (shape === 'topic' && isUnclearTopic(phrase)) ||
    (shape === 'survey' &&
      (isParticiple(phrase.at(-1)) || / \d{3}/.test(text.replace(/ (?:19|20)\d\d\b(?!\/)/, '')))) ||
    (shape === 'claim' && (isUnclearClaim(phrase) || addsArticle)) ||
    // "Accelerated molecular dynamics: a method" names a subject as often as a thing of the authors' own.
    (!!name?.includes(' ') && (name.split(/[ -]/).every(isOrdinary) || /(?<!^the .*) [a-z]+$/.test(name))) ||
    // "The Kansas University Rewrite Engine" is a name from end to end.
    (isBare && /^the .*[A-Z]\S*(?: [a-z]+){2,}$/.test(text) && isTitleCase(title)) ||
    // "Catalog Data Model" may be a name, a heading or a proposal.
    (isBare && addsArticle) ||
    /^[a-z]+ion and [a-z]+ of /.test(text) ||
    // A later part applies what the first proposed.
    (shape === 'thing' && /\b[Pp]art (?:II+|[2-9])\b/.test(title)) ||
    / and (?:implications|applications|beyond|more)$/.test(text) ||
    // "Local search for" is a method, and "multi-channel search for" an experiment without its article.
    (shape === 'topic' && /^\S+ search for /.test(text)) ||
    // In "optimizing constraints and the Persian predicate", a second subject begins.
    /^the problem of (?:.* and (?:the|its|their)|learning to .* and \w+ing) /.test(text)
  );
}
