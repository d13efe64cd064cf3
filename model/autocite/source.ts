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
  /.\p{Lu}|\p{L}\d/u.test(word.replace(/-\p{Lu}(?=\p{Ll})/gu, ''));

const split = new LRUCache<string, { words: string[]; keys: string[] }>({
  max: 2000,
  memoMethod(text) {
    const words = wordsOf(text);
    return { words, keys: words.map(keyOf) };
  },
});

/** What a sentence calls the paper ("the Adam optimiser [CITE]") or says that it does ("[CITE] propose ..."). */
function phraseIn(sentence: readonly string[]): [field: number, words: string[]] {
  const at = sentence.indexOf(CITE);
  if (at < 0) return [FIELDS.name, []];
  const [before, after] = [sentence.slice(0, at), sentence.slice(at + 1)].map((words) =>
    words.filter(isWord),
  );
  return at < 3
    ? [FIELDS.predicate, after.slice(0, LIMITS.predicate)]
    : [FIELDS.name, before.slice(-LIMITS.name)];
}

export function sourceOf(paper: GraphNode, names: readonly string[], lexicon: Lexicon): Source {
  const [title, abstract] = [split.memo(paper.title), split.memo(paper.abstract ?? '')];
  const said = paper.contexts.slice(0, LIMITS.contexts).map((text) => split.memo(text));
  const contribution = paper.abstract?.slice(Math.max(0, paper.abstract.search(CONTRIBUTION))) ?? '';
  const parts: [field: number, words: string[]][] = [
    [FIELDS.title, title.words.slice(0, LIMITS.title)],
    [FIELDS.abstract, split.memo(contribution).words.slice(0, LIMITS.abstract)],
    ...names.map((name): [number, string[]] => [FIELDS.name, wordsOf(name)]),
    ...said.slice(0, LIMITS.phrases).map(({ words }) => phraseIn(words)),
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
  const describe = (word: string, field: number): SourceWord => {
    const key = keyOf(word);
    const users = said.reduce((count, { keys }) => count + Number(keys.includes(key)), 0);
    const usage =
      users < 2 ? users : Math.min(USAGE_LEVELS - 1, 2 + Math.floor((3 * users) / (said.length + 1)));
    return {
      word: spelling(word, field),
      key,
      feature: 2 * (field * USAGE_LEVELS + usage) + Number(looksLikeName(word)),
    };
  };
  const words = parts.flatMap(([field, some], part) =>
    (some.length || !part ? [...some, SEPARATOR] : []).map((word) => describe(word, field)),
  );
  return { words, texts: [title, abstract, ...said].map(({ keys }) => keys) };
}

/** A source word continues the last 0, 1 or 2 words said, and has itself been said or not. */
export const TRAIL_COUNT = 6;

/** For each beginning of `said`, from the empty one to the whole: how each source word relates to it. */
export function trailsOf({ words }: Source, said: readonly string[]): Int32Array[] {
  const trails = [new Int32Array(words.length)];
  for (const key of said) {
    const [last, next] = [trails.at(-1)!, new Int32Array(words.length)];
    for (let at = 0, run = 0; at < words.length; at++) {
      const matches = words[at].key === key;
      next[at] = 2 * run + (matches ? 1 : last[at] & 1);
      run = matches ? Math.min(2, 1 + (last[at] >> 1)) : 0;
    }
    trails.push(next);
  }
  return trails;
}
