// What the frames, the decoder or the writer say of one paper passes here before it is offered.
import { CITE } from '../../model/text/markers';
import { splitSentences } from '../latex/sentences';
import { isBalanced, mainVerb } from './english/grammar';
import { isOpen, parse, wordSet, type Phrase, type Token } from './english/tokens';
import { liftsFrom } from './lifting';
import { printsCleanly } from './render/escape';
import { termsIn, usersOf, type Dossier } from './wording/dossier';

/** Says why a sentence cannot be offered, or nothing when it can. `typed` is the author's and is not judged. */
type Gate = (sentence: string, typed?: string) => string | undefined;

const MOST_WORDS = 42;
/** A paraphrase may bring this share of ordinary words of its own. */
const OWN_WORDS = 0.25;
/** Words that report on a paper and claim nothing. */
const REPORTING =
  termsIn(`propose present introduce describe develop study examine investigate explore address discuss review
  provide show shown report find found argue ask identify compare use base work previous approach method problem result focus
  context account treatment book length see follow build unlike contrast paper author task way`);
/** These turn or sharpen a claim, so the evidence must have them. */
const LOADED =
  /^(?:not|no|never|cannot|without|fails?|first|only|all|always|best|better|worse|worst|most|state-of-the-art|outperform\w*|superior|significant\w*|widely|seminal|pioneer\w*|proves?|proved|increas\w+|decreas\w+|reduc\w+|improv\w+|higher|lower|faster|slower)$/;
const FIRST_PERSON = wordSet('i we our us my ours');

/** The only ways to say "we": what the author does is a blank, or the use that they asked to declare. */
const LEFT_TO_AUTHOR = /\b[Ww]e (?:(?:use|build on) .* to )?⟨/;

function grammarFault(phrase: Phrase): string | undefined {
  const words = phrase.filter(({ kind }) => kind !== 'mark');
  if (words.length > MOST_WORDS) return 'it is too long';
  const stutters = phrase.some(
    (token, i) =>
      token.kind !== 'marker' && token.lower === phrase[i - 1]?.lower && !token.name && token.kind !== 'mark',
  );
  const dangles =
    /^(?:determiner|conjunction|subordinator)$/.test(words.at(-1)?.kind ?? '') ||
    words.at(-1)?.lower === 'of';
  const afterCite = phrase[phrase.findIndex(({ text }) => text === CITE) + 1];
  const hasVerb =
    !!afterCite?.verb ||
    mainVerb(phrase) >= 0 ||
    phrase.some(({ lower, kind }) => lower === 'see' || kind === 'auxiliary' || lower === 'we');
  return stutters || dangles || !hasVerb || !isBalanced(phrase)
    ? 'it is not a grammatical sentence'
    : undefined;
}

export function gateOf(dossier: Dossier): Gate {
  const { all, abstract, citing, names } = dossier;
  const lifts = liftsFrom([abstract.map(({ tidy }) => tidy).join(' '), ...citing.map(({ tidy }) => tidy)]);
  const evidence = [
    ...all.flatMap(({ text, tidy }) => (text === tidy ? text : [text, tidy])),
    ...names,
    ...usersOf(dossier).map(({ writer }) => writer),
  ].join(' ');
  const terms = termsIn(evidence);
  const spellings = new Set(parse(evidence.toLowerCase()).flatMap(({ text, verb }) => [text, verb?.lemma]));
  const isSupported = (token: Token): boolean =>
    spellings.has(token.lower) ||
    (!!token.verb && spellings.has(token.verb.lemma)) ||
    (isOpen(token) &&
      !/\d/.test(token.text) &&
      [...termsIn(token.text)].every((term) => terms.has(term) || REPORTING.has(term)));

  return (sentence, typed = '') => {
    const added = sentence.slice(typed.length);
    if (sentence.split(CITE).length !== 2) return 'it does not cite the paper exactly once';
    if (/\[(?!CITE\])[A-Z\d]|\bet al\b|\((?:19|20)\d\d\w?\)|, (?:19|20)\d\d\)|\\\w*cite/.test(added))
      return 'it adds a citation';
    if (
      /[^\p{sc=Latin}\p{sc=Greek}\p{sc=Common}\p{M}]|\p{Extended_Pictographic}(?<![®©™])|\ufffd/u.test(added)
    )
      return 'it is not in English';
    if (!printsCleanly(added)) return 'it holds LaTeX';
    const phrase = parse(added);
    const own = phrase.filter(({ lower, text }) => FIRST_PERSON.has(lower) && !/^(?:I|US)$/.test(text));
    if (own.length > Number(LEFT_TO_AUTHOR.test(added))) return 'it speaks for the author';
    if (splitSentences(added).length > 1) return 'it is more than one sentence';
    const fault = typed ? undefined : grammarFault(phrase);
    if (fault) return fault;
    const claims = phrase.filter((token) => isOpen(token) || LOADED.test(token.lower));
    const unsupported = claims.filter((token) => !isSupported(token));
    const isRisky = (token: Token): boolean =>
      LOADED.test(token.lower) || (token.name && (token !== phrase[0] || !token.known));
    if (unsupported.some(isRisky) || unsupported.length > OWN_WORDS * claims.length)
      return 'it says what the evidence does not';
    return lifts(added) ? "it repeats another author's wording" : undefined;
  };
}
