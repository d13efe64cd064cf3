// From the capitals of a title, or of a sentence's start, to those of running prose.
import { share } from '../counting';
import { lemmasOf } from './inflection';
import { usageOf } from './lexicon';
import { isOpen, parse, tokenOf, wordSet, type Token } from './tokens';

const PREFIX =
  /^(?:un|non|re|pre|de|co|multi|semi|sub|super|inter|intra|hyper|meta|micro|macro|nano|neuro|bio|auto|self|over|under|poly|photo|electro|astro|geo|anti|cross|mis|bi|pseudo|quasi|hetero|exo|mega|extra|ultra|thermo|hydro|spatio|morpho|cyber|tele)/;
const ORDINARY_ENDING =
  /(?:[st]ions?|it(?:y|ies)|ings?|ed|ical|ics?|ive|ous|ble|less|ness|ments?|ly|i[sz]ers?|ology|metry|graphy|gram|isms?|oids?|[a-z]{4}ary|ives|[ae]nc[ey]|scopy|ases?|[a-z]{5}al)$/;
/** Capitalised words that lead up to one of these are a name: "the Dark Energy Survey". */
const INSTITUTIONS =
  wordSet(`Survey Telescope Observatory Project Consortium Mission Collaboration Initiative Institute
  University Corpus Treebank Toolkit Library Catalog Catalogue Database Explorer Array Collider Program Challenge Archive`);

/** Ordinary words too, but names in nearly every title. */
const NAMES = wordSet('Lie Polish Welsh Fermi Newton Tesla Turkey Rust');

const isCapitalised = (text: string): boolean => /^\p{Lu}\p{Ll}*(?:['’]s)?$/u.test(text);

const titled = (word: string): string => capitalise(word.toLowerCase());

export function capitalise(text: string): string {
  return text.replace(/^\p{Ll}(?=[\p{Ll}'’]*(?![\p{L}\d]))/u, (letter) => letter.toUpperCase());
}

/** How running prose spells a word; undefined when nothing says. */
function usualSpelling(word: string): string | undefined {
  const lower = word.toLowerCase();
  if (!isOpen(tokenOf(lower)) || PREFIX.exec(lower)?.[0] === lower) return lower;
  if (/^(?:table|figure|section)$/.test(lower)) return lower;
  const spelling = usageOf(lower)?.spelling;
  if (spelling) return spelling;
  const isOrdinary = (stem: string): boolean =>
    [stem, ...lemmasOf(stem).map(({ lemma }) => lemma)].some(
      (form) => form.length > 2 && usageOf(form)?.spelling === form,
    );
  return isOrdinary(lower) || isOrdinary(lower.replace(PREFIX, '')) || ORDINARY_ENDING.test(lower)
    ? lower
    : undefined;
}

/** `prose` is about the same paper, and knows its own names better than a dictionary does. */
function lowered(word: string, prose: string): string {
  const [, stem, possessive] = /^(.*?)(['’]s)?$/.exec(word)!;
  if (NAMES.has(stem)) return word;
  const lower = stem.toLowerCase();
  const count = (form: string): number => prose.split(new RegExp(`(?<=[a-z,] )${form}\\b`)).length - 1;
  const local = count(lower) ? lower : count(stem) > 2 ? stem : undefined;
  // Short words are often acronyms of something else: "Tac" is not "TAC".
  const usual = usualSpelling(stem)?.replace(/^(?=.*[AEIOUY])[A-Z]{2,4}$/, stem);
  return ((usual && usual !== lower ? usual : (local ?? usual)) ?? stem) + (possessive ?? '');
}

/** Gives "bayesian" and "gans" back the capitals that a careless export took. */
function restored(word: string): string {
  if (/^[1-4]d$/.test(word)) return word.toUpperCase();
  const usage = /^[a-z]{2,}$/.test(word) && isOpen(tokenOf(word)) ? usageOf(word) : undefined;
  return usage && !lemmasOf(word).some(({ lemma }) => usageOf(lemma)?.spelling === lemma)
    ? usage.spelling
    : word;
}

function namedRuns(tokens: readonly Token[]): Set<number> {
  const kept = new Set<number>();
  tokens.forEach(({ text }, i) => {
    const pair = `${text} ${tokens[i + 1]?.text}`;
    if (usageOf(pair)?.spelling === pair) kept.add(i).add(i + 1);
    if (!INSTITUTIONS.has(titled(text))) return;
    const start = tokens.slice(0, i).findLastIndex((token) => !isOpen(token) || !/^\p{Lu}/u.test(token.text));
    if (tokens[start]?.lower === 'the' && start < i - 1) for (let j = start + 1; j <= i; j++) kept.add(j);
  });
  return kept;
}

export function isTitleCase(title: string): boolean {
  const ordinary = parse(title).filter(
    (token, i) => i > 0 && isOpen(token) && usualSpelling(token.text) === token.lower,
  );
  return share(ordinary, ({ text }) => /^\p{Lu}/u.test(text)) > 0.6;
}

/** Only the first word loses its capital, unless `everyWord` may have one for no reason but the title's style. */
export function proseCase(text: string, prose = '', everyWord = false): Token[] {
  const shouted = everyWord && !/\p{Ll}/u.test(text);
  const tokens = parse(text);
  const kept = namedRuns(tokens);
  // An export that kept one acronym has kept them all.
  const keptAcronyms = /[A-Z]{2}/.test(text);
  return tokens.map((token, i) => {
    if (kept.has(i) && shouted && usualSpelling(token.text)) return tokenOf(titled(token.text));
    // Chemical symbols: "Ni-Re".
    if (
      /^[A-Z][a-z]?(?:[-–][A-Z][a-z]?)+$/.test(token.text) &&
      !/^(?:On|To|In|Of|Do|No|Go|So)\b/.test(token.text)
    )
      return token;
    if (kept.has(i) || token.kind === 'marker' || token.text.includes('$')) return token;
    if (
      token.text === 'A' &&
      (i === 0 || ['preposition', 'conjunction', 'mark'].includes(tokenOf(tokens[i - 1].lower).kind))
    ) {
      return tokenOf('a');
    }
    if (/^[A-Z][a-z] [a-z]+$/.test(token.text)) return tokenOf(token.lower);
    const pieces = token.text.split(/(?<=[-–/])|(?=[-–/])/);
    const cased = pieces.map((piece, position) => {
      if (shouted && /^\p{Lu}{2,}$/u.test(piece)) return usualSpelling(piece) ?? piece;
      const opensName =
        !everyWord &&
        i === 0 &&
        isCapitalised(tokens[1]?.text ?? '') &&
        usualSpelling(tokens[1].text) === tokens[1].lower &&
        isOpen(token);
      const arbitrary = (everyWord || (i === 0 && !opensName)) && isCapitalised(piece) && piece.length > 1;
      if (
        arbitrary &&
        position > 0 &&
        PREFIX.exec(pieces[0].toLowerCase())?.[0] === pieces[0].toLowerCase() &&
        !usageOf(piece)
      )
        return piece.toLowerCase();
      return arbitrary
        ? lowered(piece, prose)
        : (pieces.length === 1 && !(keptAcronyms && piece.length < 3)) || piece.length > 3
          ? restored(piece)
          : piece;
    });
    return tokenOf(cased.join(''));
  });
}
