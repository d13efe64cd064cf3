// Which words may come next. A small GRU left to itself repeats phrases and drifts to the commonest topics.
import { CITE } from '../text/markers';
import { END, keyOf, type Lexicon } from './lexicon';
import type { Source } from './source';

export interface Choice {
  word: string;
  logProbability: number;
  penalty: number;
}

const FEWEST_WORDS = 8;
/** In nats, for a word that nothing known about the paper uses. */
const UNSUPPORTED = 2.5;
/** No beam recovers from a word less likely than this. */
const NEGLIGIBLE = 2e-4;
const PUNCTUATION = new Set([',', '.']);
/** These need no evidence, and may come again. */
const FUNCTION_WORDS = new Set(
  ', . a an the of for to in on by with from and that which as is are was were has have been be can it its their into'.split(
    ' ',
  ),
);

export class WordRules {
  /** The lexicon, in the source's spelling where that has one, then the source's other words. */
  readonly spellings: string[];
  readonly sourceIds: number[];
  private readonly evidence?: ReadonlySet<string>;

  constructor(lexicon: Lexicon, source?: Source) {
    const added = new Map<string, number>();
    this.spellings = [...lexicon.words];
    this.sourceIds = (source?.words ?? []).map(({ word, key }) => {
      if (!added.has(key)) {
        added.set(key, lexicon.id(key) || this.spellings.length);
        this.spellings[added.get(key)!] = word;
      }
      return added.get(key)!;
    });
    this.evidence = source?.evidence;
  }

  /** Infinity for a word that may not follow `keys`. */
  private penalty(keys: readonly string[], word: string, stepsLeft: number): number {
    const [key, last, cited] = [keyOf(word), keys.at(-1) ?? '', keys.includes(CITE)];
    if (key === END) return Infinity;
    if (key === CITE) return cited ? Infinity : 0;
    if (key === '.')
      return cited && !FUNCTION_WORDS.has(last) && keys.length >= FEWEST_WORDS - 1 ? 0 : Infinity;
    if (stepsLeft <= 2 || !(/^[\p{L}\p{N}]/u.test(key) || PUNCTUATION.has(key))) return Infinity;
    if (FUNCTION_WORDS.has(key))
      return key === last || keys.some((earlier, i) => earlier === key && keys[i - 1] === last)
        ? Infinity
        : 0;
    if (keys.includes(key)) return Infinity;
    if (!this.evidence || this.evidence.has(key) || last === CITE) return 0;
    // A name or a number without evidence would be a false statement.
    return /[\p{Lu}\p{N}]/u.test(word) ? Infinity : UNSUPPORTED;
  }

  /** The `count` best words after `keys`, given each one's chance. */
  best(keys: readonly string[], chances: Float32Array, count: number, stepsLeft: number): Choice[] {
    const choice = (id: number, penalty: number): Choice => ({
      word: this.spellings[id],
      logProbability: Math.log(chances[id]),
      penalty,
    });
    if (keys.at(-1) === '.' && keys.includes(CITE)) return [choice(this.spellings.indexOf(END), 0)];
    const choices: Choice[] = [];
    for (let id = 0; id < chances.length; id++) {
      if (chances[id] < NEGLIGIBLE) continue;
      const penalty = this.penalty(keys, this.spellings[id], stepsLeft);
      if (penalty < Infinity) choices.push(choice(id, penalty));
    }
    return choices
      .sort((a, b) => b.logProbability - b.penalty - (a.logProbability - a.penalty))
      .slice(0, count);
  }
}
