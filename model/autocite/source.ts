// The words that the decoder attends to and may copy: the cited paper's title, the contribution in its abstract,
// and the names that others call it by.
import { LRUCache } from 'lru-cache';
import { CITE } from '../text/markers';
import type { GraphNode } from '../types';
import { isWord, keyOf, type Lexicon, wordsOf } from './lexicon';

export interface SourceWord {
  /** As it is spelt inside a sentence. */
  word: string;
  key: string;
  /** Its field, how many of the citing sentences use it, and whether it looks like a name. */
  feature: number;
}

export interface Source {
  words: SourceWord[];
  /** Where each key stands among the words. */
  places: ReadonlyMap<string, readonly number[]>;
  /** The keys of the title, then of the abstract and of each citing sentence. */
  texts: readonly (readonly string[])[];
}

const FIELDS = { title: 0, abstract: 1, name: 2, predicate: 3, count: 4 };
const USAGE_LEVELS = 5;
export const FEATURE_COUNT = FIELDS.count * USAGE_LEVELS * 2;

/** A phrase from another author's sentence is far too short to be their wording. */
const LIMITS = { title: 24, abstract: 48, phrases: 6, name: 3, predicate: 5, contexts: 16 };
const SEPARATOR = '|';
const CONTRIBUTION = /(?<=^|[.!?] )[^.!?]*\b(?:we|this (?:paper|work|article|study))\b/i;

const looksLikeName = (word: string): boolean =>
  /.[\p{Lu}\d]/u.test(word) && /.\p{Lu}|\p{L}\d/u.test(word.replace(/-\p{Lu}(?=\p{Ll})/gu, ''));

type Part = [field: number, words: string[]];

interface Split {
  words: string[];
  keys: string[];
  /** Of an abstract. */
  contribution?: string[];
  /** Of a citing sentence. */
  phrase?: Part;
}

const split = new LRUCache<string, Split>({
  max: 2000,
  memoMethod(text) {
    const words = wordsOf(text);
    return { words, keys: words.map(keyOf) };
  },
});

const contributionIn = (abstract: string): string[] =>
  wordsOf(abstract.slice(Math.max(0, abstract.search(CONTRIBUTION)))).slice(0, LIMITS.abstract);

/** What a sentence calls the paper ("the Adam optimiser [CITE]") or says that it does ("[CITE] propose ..."). */
function phraseIn(sentence: readonly string[]): Part {
  const at = sentence.indexOf(CITE);
  if (at < 0) return [FIELDS.name, []];
  return at < 3
    ? [
        FIELDS.predicate,
        sentence
          .slice(at + 1)
          .filter(isWord)
          .slice(0, LIMITS.predicate),
      ]
    : [FIELDS.name, sentence.slice(0, at).filter(isWord).slice(-LIMITS.name)];
}

export function sourceOf(paper: GraphNode, names: readonly string[], lexicon: Lexicon): Source {
  const [title, abstract] = [split.memo(paper.title), split.memo(paper.abstract ?? '')];
  const said = paper.contexts.slice(0, LIMITS.contexts).map((text) => split.memo(text));
  const parts: Part[] = [
    [FIELDS.title, title.words.slice(0, LIMITS.title)],
    [FIELDS.abstract, (abstract.contribution ??= contributionIn(paper.abstract ?? ''))],
    ...names.map((name): Part => [FIELDS.name, wordsOf(name)]),
    ...said.slice(0, LIMITS.phrases).map((sentence) => (sentence.phrase ??= phraseIn(sentence.words))),
  ];

  /** A capital in a title proves nothing, unless running text has it too or the word names the work. */
  const spelling = (word: string, field: number): string => {
    if (!/\p{Lu}/u.test(word) || (looksLikeName(word) && /\p{Ll}/u.test(paper.title))) return word;
    if (word === title.words[0] && title.words[1] === ':') return word;
    const id = lexicon.id(word);
    if (id) return lexicon.words[id];
    return field !== FIELDS.title || [abstract, ...said].some(({ words }) => words.includes(word, 1))
      ? word
      : keyOf(word);
  };
  const usersOf = new Map<string, { users: number; last: number }>();
  for (let last = 0; last < said.length; last++)
    for (const key of said[last].keys) {
      const known = usersOf.get(key);
      if (known?.last !== last) usersOf.set(key, { users: (known?.users ?? 0) + 1, last });
    }
  const describe = (word: string, field: number): SourceWord => {
    const key = keyOf(word);
    const users = usersOf.get(key)?.users ?? 0;
    const usage =
      users < 2 ? users : Math.min(USAGE_LEVELS - 1, 2 + Math.floor((3 * users) / (said.length + 1)));
    return {
      word: spelling(word, field),
      key,
      feature: 2 * (field * USAGE_LEVELS + usage) + Number(looksLikeName(word)),
    };
  };
  const words: SourceWord[] = [];
  parts.forEach(([field, some], part) => {
    if (some.length || !part) for (const word of [...some, SEPARATOR]) words.push(describe(word, field));
  });
  const places = new Map<string, number[]>();
  words.forEach(({ key }, at) => places.get(key)?.push(at) ?? places.set(key, [at]));
  return { words, places, texts: [title, abstract, ...said].map(({ keys }) => keys) };
}

/** A source word continues the last 0, 1 or 2 words said, and has itself been said or not. */
export const TRAIL_COUNT = 6;

/** [beginnings of `said`, source words]: how each word relates to each beginning, from the empty one to the whole. */
export function trailsOf({ words: { length }, places }: Source, said: readonly string[]): Int32Array {
  const trails = new Int32Array((said.length + 1) * length);
  said.forEach((key, step) => {
    const [last, next] = [step * length, (step + 1) * length];
    for (let at = 0; at < length; at++) trails[next + at] = trails[last + at] & 1;
    for (const at of places.get(key) ?? []) {
      trails[next + at] |= 1;
      if (at + 1 < length) trails[next + at + 1] |= 2 * Math.min(2, 1 + (trails[last + at] >> 1));
    }
  });
  return trails;
}
