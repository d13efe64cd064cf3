// Title case hides which words are names, and so does an export in lower case.
import { isCapitalised, isInstitution, isOrdinary, isTitleCase, namedRuns } from '../english/casing';
import { groupAt, isGerund } from '../english/grammar';
import { usageOf } from '../english/lexicon';
import { isCompound, isEither, isUnfamiliar, TECHNICAL_ENDING, usualSpelling } from '../english/spelling';
import { isOpen, tokenOf, type Phrase, type Token } from '../english/tokens';
import { singularOf } from './words';

/** Before a name, these may be a part of it: "Early Modern English". */
const OPENS_NAMES = /^(?:new|upper|lower|great|near|big|little|large|small|early|late|modern|high)$/;
/** After "the", these may end a name of ordinary words: "the Coma Cluster". */
const ENDS_NAMES =
  /^(?:cluster|pulsar|galaxy|stream|factory|workshop|census|panel|parliament|union|commission|council|court|bank|reserve|act|empire|republic|revolution)$/;
/** The same, after a plain noun or at the end of four words: "the Inception Architecture". */
const ENDS_PRODUCTS =
  /^(?:architecture|library|platform|system|framework|pipeline|engine|language|environment|protocol|interface|dataset|benchmark)$/;
/** These stay in lower case after an eponym: "the Hubble constant". */
const EPONYMOUS =
  /^(?:model|method|equation|theory|theorem|algorithm|effect|transform|constant|function|distribution|process|problem|approach|test|language|kernel|periodogram|relation|law|rule|principle|hypothesis|criterion|approximation|formula|field|boson|mechanism|technique|metric|limit|matrix|operator|ratio|library|package|dataset|framework|compiler|protocol|system)$/;

/** A word that has lost its capital here, and may be a name for all that. */
function mayBeName(word: string, phrase: Phrase, position: number): boolean {
  const [before, token, next] = [phrase[position - 1], phrase[position], phrase[position + 1]];
  const { opener, words } = groupAt(phrase, position);
  const isLast = token === words.at(-1);
  if (word === 'advanced') return !!next?.name;
  if (OPENS_NAMES.test(word)) return position > 0 && isCapitalised(next?.text ?? '');
  if (/^(?:Google|Microsoft|Amazon)$/.test(before?.text ?? '') || (word === 'sign' && before?.name))
    return true;
  // "The English Vocabulary Profile".
  const opensWithName = words.slice(0, -2).some(({ text }) => /^[A-Z][a-z]+$/.test(text));
  if (opener === 'the' && isLast && opensWithName && !EPONYMOUS.test(singularOf(token))) return true;
  if (token.plural || isGerund(token)) return false;
  // "Green's function", but "the prisoner's dilemma".
  if (/'s$/.test(token.lower)) return !/^(?:an?|the)$/.test(opener) && !tokenOf(word).plural;
  // "Tagging with Lemming", "Foundations for Stainless".
  const standsAlone = words.length === 1 && !next && /^(?:with|in|for|using)$/.test(opener);
  if (isUnfamiliar(word) || (standsAlone && token.adjective)) return true;
  // The article may be far back: "the Atmospheric Chemistry and Climate Model Intercomparison Project".
  if (isLast && /^(?:project|consortium|initiative|competition)$/.test(word)) return true;
  if (opener === 'the' && isLast) {
    if (ENDS_NAMES.test(word) || words.some(({ text }) => isInstitution(text)))
      return next?.lower === 'of' || words.length > 1;
    if (
      ENDS_PRODUCTS.test(word) &&
      (words.length > 3 || (words.length === 2 && !words[0].adjective && !words[0].name))
    )
      return true;
  }
  return !!before?.name && !!next?.name && !token.adjective;
}

/** An ordinary word with the odd capitals that spell out an acronym: "rAnked", "ONline". */
function spellsOut({ text, lower }: Token): boolean {
  const isWord = !!tokenOf(lower).verb || /[nj]/.test(usageOf(lower)?.classes ?? '');
  return /^[A-Za-z]+[A-Z](?!s$)[a-z]+$/.test(text) && isOrdinary(lower) && isWord;
}

/** Whether a word of the phrase, which comes from the title, may have the wrong case. */
export function hasDoubtfulCapitals(phrase: Phrase, title: string): boolean {
  const titleCase = isTitleCase(title);
  const hidesNames = titleCase || !/^.+\p{Lu}/u.test(title.replace(/[:.?] ./g, ''));
  const named = namedRuns(phrase);
  const isDoubtful = (word: string, position: number): boolean => {
    const lower = word.toLowerCase();
    if (word === lower) {
      if (!isOrdinary(word)) return !!usualSpelling(word) || (hidesNames && !TECHNICAL_ENDING.test(word));
      // "Fir filters".
      if (hidesNames && word.length < 4 && isUnfamiliar(word)) return true;
      const wasCapital = title.includes(word[0].toUpperCase() + word.slice(1));
      return isEither(word) ? wasCapital || hidesNames : wasCapital && mayBeName(word, phrase, position);
    }
    if (!usualSpelling(word)) return titleCase && (TECHNICAL_ENDING.test(lower) || isCompound(lower));
    // "Tic-Tac-Toe" holds no acronym.
    if (phrase[position].text.includes(`-${word}`) && usualSpelling(word) === word.toUpperCase()) return true;
    // In "the Sloan Digital Sky Survey" the author meant the capitals; in "Cluster Phases of proteins", hardly.
    const { opener, words } = groupAt(phrase, position);
    return (
      isOrdinary(word) &&
      (opener !== 'the' || (words.length === 1 && phrase[position + 1]?.lower === 'of')) &&
      (tokenOf(lower).plural || words.every(({ text }) => text.split('-').every(isOrdinary)))
    );
  };
  return (
    phrase.some(spellsOut) ||
    phrase.some(
      (token, i) =>
        isOpen(token) &&
        !named.has(i) &&
        !token.text.includes('$') &&
        (token.text.match(/(?<=^|[-–/ )])\p{L}\p{Ll}{2,}(?=$|[-–/ '’])/gu) ?? []).some((word) =>
          isDoubtful(word, i),
        ),
    )
  );
}
