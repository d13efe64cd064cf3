// Titles leave out articles that a sentence needs.
import { headOf, isGerund, isParticiple } from './grammar';
import { indefiniteArticle } from './inflection';
import { isOpen, spell, wordSet, type Phrase } from './tokens';

/** Followed by "of", these name a piece of work and not its subject, and take "a". */
export const KINDS_OF_WORK =
  wordSet(`analysis study comparison evaluation investigation assessment examination exploration
  characterization characterisation description account theory model meta-analysis
  reassessment reanalysis re-examination critique map atlas catalog catalogue taxonomy proof derivation definition exposition
  formalization formalisation refutation`);

/** Nouns with these endings can stand without an article. */
export const ABSTRACT_ENDING = /(?:ion|ity|ics|sis|ism|ncy|nce|phy|ogy|ment|try|opy|ness|ery|ure|th|us)$/;
const YEAR = /^(?:19|20)\d\d$/;
const QUANTITY = /^(?:\d+|[\d.]+%|one|two|three|four|five|six|ten|many|more)$/;
/** "Fast training of", and not "the fast training of". */
const MANNER =
  /^(?:new|novel|improved|fast|accurate|efficient|robust|rapid|scalable|practical|neural|simple)$/;

/** "Automatic evaluation of" is a task, and no evaluation that the authors made. */
const AUTOMATIC = /^(?:automatic|automated|unsupervised|incremental|partial|lazy)$/;

/** Plurals that take in all that there are: "the effects of", but "models of" and "aspects of". */
const ALL_OF =
  /^(?:effects|impacts|properties|characteristics|origins|causes|consequences|implications|determinants|roles|limits|foundations|principles|fundamentals|elements|essentials|basics|benefits|costs|relations|interactions|structures|masses)$/;

type Article = 'definite' | 'indefinite' | undefined;

/** For a head that "of" or "between" follows. */
function beforeComplement(phrase: Phrase, position: number, complement: string): Article {
  const [first, head, next] = [phrase[0], phrase[position], phrase[position + 1]];
  if (AUTOMATIC.test(first.lower) || head.lower === 'evidence' || (head.plural && !ALL_OF.test(head.lower)))
    return undefined;
  const isTask = head.lower === 'evaluation' && /^(?:fast|efficient|accurate)$/.test(first.lower);
  if (KINDS_OF_WORK.has(head.lower) && !isTask && !/^(?:and|,)/.test(next.lower)) return 'indefinite';
  if (
    (next.lower === 'and' && (head.plural || head.name || (position > 0 && !head.countable))) ||
    (isGerund(head) && complement.startsWith('between'))
  )
    return undefined;
  // "Machine translation of" is a field, where "the translation of" is an act.
  const isCompound =
    /(?:ion|ing|ence)$/.test(head.lower) && !phrase[position - 1]?.adjective && !!phrase[position - 1]?.noun;
  const isTechnique = /(?:metry|scopy|graphy|[^s]ing)$/.test(head.lower) && head.lower.length > 6;
  const isGeneral =
    position > 0 &&
    (head.plural || (!head.countable && (MANNER.test(first.lower) || isCompound || isTechnique)));
  return isGeneral ? undefined : 'definite';
}

/** Whether what looks like the head may be a modifier or a verb, as in "module (DGM) networks" or "wages rise". */
function isDoubtfulHead(phrase: Phrase, position: number): boolean {
  const [head, next, , , afterBracket] = phrase.slice(position);
  const before = phrase[position - 1];
  if (head.verb && before?.plural && before.lower !== 'data') return true;
  if (next?.text === '(' && afterBracket && isOpen(afterBracket)) return true;
  return next?.kind === 'conjunction' || next?.text === ',';
}

function articleFor(phrase: Phrase): Article {
  const position = headOf(phrase);
  const [first, head] = [phrase[0], phrase[position]];
  if (!head || first.kind === 'determiner' || (QUANTITY.test(first.lower) && !YEAR.test(first.lower)))
    return undefined;
  if (phrase.slice(0, position).some(({ lower }) => /'s?$/.test(lower))) return undefined;
  // In "structure, function and evolution of", one article serves them all.
  const rest = spell(phrase.slice(position + 1)).replace(
    /^(?:(?:, [\w-]+)+,? )?and (?!the )(?:\S+ ){1,2}?(?=of )/,
    '',
  );
  if (/^(?:of|between) /.test(rest)) return beforeComplement(phrase, position, rest);
  if (head.plural) return first.lower === 'first' ? 'definite' : undefined;
  if (phrase.slice(0, position).some(({ text }) => YEAR.test(text))) return 'definite';
  if (!head.countable || isDoubtfulHead(phrase, position)) return undefined;
  const isResource = /^(?:corpus|dataset|treebank)$/.test(head.lower) && position === phrase.length - 1;
  if (head.definite || (isResource && phrase.some(({ name, adjective }) => name && !adjective)))
    return 'definite';
  // "The Lomb-Scargle periodogram", but "an LSTM parser" and "a 3D model".
  const isCommonAcronym = first.known && /^[A-Z]+$/.test(first.text);
  return position > 0 && first.name && !first.adjective && !isCommonAcronym && !/^\d/.test(first.text)
    ? 'definite'
    : 'indefinite';
}

/** Spells a noun phrase, with an article where it needs one and has none. */
export function withArticle(phrase: Phrase): string {
  const [text, article] = [spell(phrase), articleFor(phrase)];
  return article ? `${article === 'definite' ? 'the' : indefiniteArticle(text)} ${text}` : text;
}

/** A singular noun that ends a phrase with no determiner, and is not known to stand bare: "control by eye". */
export function lacksArticle(phrase: Phrase, position: number): boolean {
  const [head, next, third] = phrase.slice(position);
  const endsPhrase =
    !next || (!isOpen(next) && next.text !== '(') || (!next.noun && third?.kind === 'preposition');
  if (!endsPhrase || !head.noun || head.plural || head.name || isGerund(head) || isParticiple(head))
    return false;
  const start = phrase
    .slice(0, position)
    .findLastIndex(({ kind, text }) => !/^(?:open|conjunction)$/.test(kind) && text !== ',');
  // Listed nouns share a head, or stand bare by right: "gender, genre and style".
  const isListed = /^(?:and|or|,)$/.test(next?.lower ?? '') && (head.adjective || !head.definite);
  const isDetermined =
    phrase[start]?.kind === 'determiner' ||
    phrase.slice(start + 1, position).some(({ lower }) => /'s$/.test(lower));
  // "Stop of" would be "the stop of", whatever the noun does elsewhere.
  const standsBare = head.countable
    ? /(?:ent|ic|ul)ation$/.test(head.lower)
    : ABSTRACT_ENDING.test(head.lower) || (next?.lower !== 'of' && head.bare);
  return (
    !isDetermined && !isListed && !standsBare && !(head.verbness >= 5 && phrase[position - 1]?.lower === 'to')
  );
}
