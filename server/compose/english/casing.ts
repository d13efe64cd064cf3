// From the capitals of a title, or of a sentence's start, to those of running prose.
import { mostCommon, share } from '../counting';
import { lemmasOf } from './inflection';
import { usageOf } from './lexicon';
import { isEither, isPrefix, isUnfamiliar, usualSpelling } from './spelling';
import { isOpen, parse, tokenOf, wordSet, type Token } from './tokens';

/** Capitalised words that lead from "the" up to one of these are a name: "the Dark Energy Survey". */
export const INSTITUTIONS =
  wordSet(`Survey Project Mission Initiative Corpus Treebank Toolkit Library Catalog Catalogue Database Explorer Array
  Program Challenge Archive Camera Spectrograph Interferometer Instrument Satellite Facility Experiment`);
/** The same, and a name may stand in place of "the": "Rubin Observatory", "Kuiper Belt". */
const PLACES =
  wordSet(`Telescope Observatory Consortium Collaboration Institute University Laboratory Collider Sea Ocean River
  Lake Bay Gulf Strait Island Islands Peninsula Valley Basin Mountains Plateau Desert Belt Nebula County Province`);
/** Before a name, these are a part of it: "Middle Dutch". */
const REGIONS = /^(?:Old|Middle|Central|Ancient|(?:(?:North|South)(?:east|west)?|East|West)(?:ern)?)$/;
/** Names made of ordinary words, which the lexicon lacks. */
const NAMED_PAIRS =
  /^(?:Standard Model|Local Group|Great Recession|Semantic Web|Magellanic Clouds?|[Dd]e Sitter|System F[A-Z]?|(?:Large|Small) Magellanic|Main Belt|Near Earth)$/;

export const isCapitalised = (text: string): boolean => /^\p{Lu}\p{Ll}*(?:['’][st]?)?$/u.test(text);
export const isOrdinary = (word: string): boolean => usualSpelling(word) === word.toLowerCase();

const titled = (word: string): string => capitalise(word.toLowerCase());
export const isInstitution = (word: string): boolean =>
  INSTITUTIONS.has(titled(word)) || PLACES.has(titled(word));

export function capitalise(text: string): string {
  return text.replace(/^\p{Ll}(?=[\p{Ll}'’]*(?![\p{L}\d]))/u, (letter) => letter.toUpperCase());
}

/** `prose` is about the same paper, and knows its own names better than a dictionary does. */
function lowered(word: string, prose: string): string {
  const [, stem, possessive = ''] = /^(.*?)(['’]s?)?$/.exec(word)!;
  const lower = stem.toLowerCase();
  const count = (form: string): number => prose.split(new RegExp(`(?<=[a-z,] )${form}\\b`)).length - 1;
  // "Daily Mail" is a name, but not "Neural Machine Translation" where they also write "neural".
  const inNames = (): string[] =>
    (prose.match(new RegExp(`(?<=[a-z,] )(?:[A-Z]\\w+ )*${stem}\\b(?: [A-Z]\\w+)*`, 'g')) ?? []).filter(
      (run) => !run.split(' ').some((one) => count(one.toLowerCase())),
    );
  const mayBeName = isEither(lower) || isUnfamiliar(lower);
  const isNamed = (): boolean =>
    mayBeName ? count(stem) + count(stem.toUpperCase()) > 0 : inNames().length > 2;
  const local = count(lower) ? lower : isNamed() ? stem : undefined;
  // A word that can be spoken is often the acronym of something else: "Scala" is not "SCALA".
  const usual = usualSpelling(stem)?.replace(
    /^(?:(?=.*[AEIOUY])[A-Z]+|.[A-Z])$/,
    isEither(lower) ? lower : stem,
  );
  return ((usual && usual !== lower ? usual : (local ?? usual)) ?? stem) + possessive;
}

/** Gives "Bleu" and "trustrank" the capitals that `prose` mostly gives them. */
export function respelt(title: string, prose: string): string {
  const spellings = prose.match(/\p{L}{3,}/gu) ?? [];
  return title.replace(/(?<![\p{L}\d])\p{L}\p{Ll}{2,}(?![\p{L}\d])/gu, (word, start: number) => {
    const lower = word.toLowerCase();
    const isName = title.startsWith(':', start + word.length) || !usageOf(lower)?.classes.includes('f');
    const same =
      isName && isOpen(tokenOf(lower)) ? spellings.filter((one) => one.toLowerCase() === lower) : [];
    const usual = mostCommon(same) ?? '';
    return /^.+\p{Lu}/u.test(usual) ? usual : word;
  });
}

/** Gives "bayesian" and "gans" back the capitals that a careless export took. */
function restored(word: string): string {
  if (/^[1-4]d$/.test(word)) return word.toUpperCase();
  const isForm = lemmasOf(word).some(
    ({ lemma }) => usageOf(lemma)?.spelling === lemma && tokenOf(lemma).known,
  );
  return /^[a-z]{2,}$/.test(word) && tokenOf(word).known && !isForm ? (usualSpelling(word) ?? word) : word;
}

/** The positions of the words that belong to a name of several words. */
export function namedRuns(tokens: readonly Token[]): Set<number> {
  const kept = new Set<number>();
  tokens.forEach(({ text }, i) => {
    const pair = `${text} ${tokens[i + 1]?.text}`;
    if (usageOf(pair)?.spelling === pair || NAMED_PAIRS.test(pair)) kept.add(i).add(i + 1);
    if (REGIONS.test(text) && /^\S+ [A-Z][a-z]+$/.test(pair) && !isOrdinary(tokens[i + 1].text)) kept.add(i);
    const isPlace = PLACES.has(titled(text));
    const isAbbreviated = tokens[i + 1]?.text === '(' && /^[A-Z\d-]{3,}$/.test(tokens[i + 2]?.text ?? '');
    if (!isInstitution(text) && !isAbbreviated) return;
    const before = tokens
      .slice(0, i)
      .findLastIndex((token) => !isOpen(token) || !/^\p{Lu}/u.test(token.text));
    const start =
      tokens[before]?.lower === 'the'
        ? before + 1
        : tokens.findIndex((token, j) => isPlace && j > before && !isOrdinary(token.text));
    if (start >= 0 && start < i && /^\p{Lu}/u.test(text)) for (let j = start; j <= i; j++) kept.add(j);
  });
  return kept;
}

export function isTitleCase(title: string): boolean {
  const tokens = parse(title);
  const named = namedRuns(tokens);
  const ordinary = tokens.filter((token, i) => i > 0 && isOpen(token) && isOrdinary(token.text));
  // The capitals of a long name say nothing of the rest.
  const telling = ordinary.filter((token) => !named.has(tokens.indexOf(token)));
  return share(telling.length ? telling : ordinary, ({ text }) => /^\p{Lu}/u.test(text)) > 0.6;
}

/** The pieces of a word whose capitals may be there for no reason but the title's style. */
function loweredPieces(pieces: readonly string[], prose: string, everyWord: boolean): string[] {
  const first = pieces[0].toLowerCase();
  const opensWithName = /^\p{Lu}/u.test(pieces[0]) && lowered(pieces[0].replace(/\P{L}/gu, ''), '') !== first;
  return pieces.map((piece, position) => {
    if (!isCapitalised(piece) || piece.length < 2) return piece;
    // "Smalltalk-80", but "Top-1".
    if (/^\d\d/.test(pieces[position + 2] ?? '') && !usageOf(piece)?.classes.includes('f')) return piece;
    // "Ginzburg-Landau", but "Bayesian-Inspired".
    if (position && opensWithName && (!everyWord || isEither(piece.toLowerCase()))) return piece;
    return position && isPrefix(first) && !usageOf(piece) ? piece.toLowerCase() : lowered(piece, prose);
  });
}

/** Only the first word loses its capital, unless `everyWord` may have one for no reason but the title's style. */
export function proseCase(text: string, prose = '', everyWord = false): Token[] {
  const shouted = everyWord && !/\p{Ll}/u.test(text);
  const tokens = parse(text);
  const kept = namedRuns(tokens);
  // An export that kept one acronym has kept them all.
  const shortest = everyWord || /[A-Z]{2}/.test(text) ? 4 : 2;
  const second = tokens[1]?.text ?? '';
  const opensName = !everyWord && isCapitalised(second) && isOrdinary(second) && isOpen(tokens[0]);
  const cased = ({ text: word, lower, kind }: Token, i: number): string => {
    if (kept.has(i)) return shouted && usualSpelling(word) ? titled(word) : word;
    const areSymbols = /^(?!(?:On|To|In|Of|Do|No|Go|So)\b)[A-Z][a-z]?(?:[-–][A-Z][a-z]?)+$/.test(word);
    if (areSymbols || kind === 'marker') return word;
    if (word.includes('$')) return word.replace(/(?<=-)[A-Z][a-z]+$/, (end) => lowered(end, prose));
    if (
      word === 'A' &&
      (i === 0 || /^(?:preposition|conjunction|mark)$/.test(tokenOf(tokens[i - 1].lower).kind))
    )
      return 'a';
    // "In Vivo", and the "ReAding" that spells out an acronym.
    const spellsOut =
      i > 0 && /^[A-Za-z][a-z]*[A-Z]+[a-z]{3,}$/.test(word) && word.length > 6 && isOrdinary(word);
    if (/^[A-Z][a-z] [a-z]+$/.test(word) || (spellsOut && /[nj].*f/.test(usageOf(lower)?.classes ?? '')))
      return lower;
    const pieces = word.split(/(?<=[-–/])|(?=[-–/])/).map((piece, _, all) => {
      if (shouted && /^\p{Lu}{2,}$/u.test(piece)) return usualSpelling(titled(piece)) ?? piece;
      return piece.length >= Math.max(shortest, all.length > 1 ? 3 : 0) ? restored(piece) : piece;
    });
    const isArbitrary = !shouted && (everyWord || (i === 0 && !opensName));
    return (isArbitrary ? loweredPieces(pieces, prose, everyWord) : pieces).join('');
  };
  return tokens.map((token, i) => tokenOf(cased(token, i)));
}
