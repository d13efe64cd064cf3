// Cutting a few words out of someone's sentence so that they are whole, stand alone and claim nothing more.
import { share } from '../counting';
import { lacksArticle } from '../english/articles';
import { isBalanced, isGerund, isNounPhrase, isParticiple } from '../english/grammar';
import { indefiniteArticle } from '../english/inflection';
import { isOpen, parse, spell, wordSet, type Phrase } from '../english/tokens';
import { termsIn } from './dossier';

export const MOST_WORDS = 8;
/** The authors' praise of their own work is not for someone else to repeat. */
const PRAISES = String.raw`(?:(?:very|conceptually|extremely|highly|surprisingly) )?(?:novel|new|simple|widely used|famous|classical|principled|sophisticated|successful|influential|interesting|excellent|effective|powerful|elegant|innovative|promising|recent|seminal|representative|extensive|radical|popular|well-known|so-called|state-of-the-art)`;
const PRAISE = new RegExp(
  String.raw`\b${PRAISES}(?:,| and| yet| but)? |(?<= )(?:and|yet|but) ${PRAISES} (?!and )`,
  'g',
);
/** These point at something outside the phrase. */
const DEPENDENT =
  wordSet(`we our us ours i my this these those such it its they their them both other another same also
  proposed previously mentioned recently latter former above previous existing further similar here respectively first second instead each resulting more less better best all suitable possibility related basic one much alternative addition additional special well order original challenging issues details`);
const GENERIC =
  termsIn(`approach method model framework system technique algorithm architecture way task problem result set
  number series function performance effectiveness information data two three several various different general work multiple range variety standard
  benchmark dataset tool program idea neural final combined small large huge specific typical component process procedure experimental computational`);
/** These are nothing without what follows them. */
const RELATIONAL =
  /^(?:approach|way|ability|solution|extension|alternative|use|problem|task|attention|access|insight|role|effect|impact|relationship|difference)s?$/;

export function specificTerms(text: string): number[] {
  return [...termsIn(text)].filter((term) => !GENERIC.has(term));
}

/** The share of an addition's terms that a text has already. */
export function overlap(addition: string, text: string): number {
  const said = termsIn(text);
  return share(specificTerms(addition), (term) => said.has(term));
}

/** Whether adding it to the text would say the same thing twice. */
export function repeats(addition: string, text: string): boolean {
  return overlap(addition, text) >= 0.4;
}

export function standsAlone(phrase: Phrase, fewestTerms = 2): boolean {
  const leans = phrase.some(
    ({ lower, kind, text }) =>
      DEPENDENT.has(lower) ||
      kind === 'marker' ||
      /^\d\d?$|^[b-z—–]$|^\p{sc=Greek}$|^(?:Table|Figure|Section)$|\w-$|\\|^[-"“”'`]$/u.test(text),
  );
  // Text from a PDF has words that are glued together or broken in two.
  const broken = phrase.some(({ text, known, name }) => !known && !name && !/^\p{Lu}/u.test(text));
  // A compound before "and" ends a phrase of its own: "a forest classifier and coarse features".
  const ownPhrase = (i: number): Phrase =>
    i > 0 && isOpen(phrase[i - 1]) && phrase[i + 1]?.lower === 'and' ? phrase.slice(0, i + 1) : phrase;
  const clipped = phrase.some(
    (token, i) => isOpen(token) && token.countable && lacksArticle(ownPhrase(i), i),
  );
  return (
    !leans && !broken && !clipped && isBalanced(phrase) && specificTerms(spell(phrase)).length >= fewestTerms
  );
}

/** "The lexical features" are some that the source has spoken of; "the use of X" and "the Penn Treebank" are not. */
export function isIntroduced(text: string): boolean {
  return !text.startsWith('the ') || / of | \p{Lu}\p{Ll}/u.test(text);
}

export function withoutPraise(phrase: Phrase): Phrase {
  const plain = spell(phrase).replace(PRAISE, '');
  return parse(plain.replace(/^an? (?=(.+))/, (_, rest: string) => `${indefiniteArticle(rest)} `));
}

function canEndBefore(phrase: Phrase, position: number): boolean {
  const [token, next] = phrase.slice(position);
  if (!token || /^[;.:]$/.test(token.text)) return true;
  const endsList = token.text === ',' && next?.kind === 'conjunction';
  if (endsList && phrase.slice(0, position).some(({ text }) => text === ',')) return false;
  if (token.text === ',') return !next || !isOpen(next) || isGerund(next) || isParticiple(next);
  if (token.text === '(' || token.kind === 'marker')
    return !isOpen(
      phrase[
        phrase.findIndex((word, i) => i >= position && (word.text === ')' || word.kind === 'marker')) + 1
      ] ?? token,
    );
  const start = phrase.slice(0, position);
  const last = start.at(-1)!;
  // "The properties needed for X" cannot lose its end: "the" points to it.
  const pointsOn = start.findLast(({ kind }) => !/^(?:open|mark)$/.test(kind))?.lower === 'the' && !last.name;
  if (
    pointsOn ||
    (RELATIONAL.test(last.lower) && token.kind === 'preposition' && position < 4) ||
    start.some(({ lower }) => lower === 'from' || lower === 'between')
  )
    return false;
  if (
    start.some(
      (word, i) =>
        i > 1 && isGerund(word) && word.verbness > 4 && (start[i - 1].noun || token.lower === 'to'),
    )
  )
    return false;
  if (isParticiple(token)) return next?.kind === 'preposition';
  return /^(?:that|which|where|whose|for|using|via|by|with|to|in|through|while|when|without)$/.test(
    token.lower,
  );
}

/** The starts of a noun phrase that are whole phrases themselves, shortest first. Each says less but nothing else. */
export function openings(phrase: Phrase, mostWords = MOST_WORDS): Phrase[] {
  const found: Phrase[] = [];
  for (let end = 1; end <= Math.min(mostWords, phrase.length); end++) {
    const start = phrase.slice(0, end);
    const [before, last] = [start.at(-2), start.at(-1)!];
    const isVerb = isGerund(last)
      ? !before || !isOpen(before) || before.adverb || last.verbness > 4
      : before?.lower === 'to' && last.verb?.form === 'base';
    // "The tagging" goes on as "the tagging and chunking tasks".
    const isModifier = isGerund(last) && start.findLast(({ kind }) => kind !== 'open')?.lower === 'the';
    if (last.noun && !isVerb && !isModifier && canEndBefore(phrase, end) && isNounPhrase(start))
      found.push(start);
    if (
      /^(?:[;.:(]|that|which|where|whose)$/.test(phrase[end]?.lower ?? '') ||
      (phrase[end]?.text === ',' && !(start.at(-1)!.adjective && phrase[end + 1] && isOpen(phrase[end + 1])))
    )
      break;
  }
  return found;
}
