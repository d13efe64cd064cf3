// Which words may come next. A small GRU left to itself repeats phrases, drifts to the commonest topics and
// shuffles the right words into false phrases.
import { CITE } from '../text/markers';
import { END, isWord, keyOf, type Lexicon } from './lexicon';
import type { Source } from './source';

export interface Choice {
  word: string;
  logProbability: number;
  /** The same, less its penalty. */
  merit: number;
}

const FEWEST_WORDS = 8;
/** CITE, the full stop and END. */
const CLOSING_WORDS = 3;
/** Beyond these commonest words of the lexicon, only those of the evidence are considered. */
const COMMON_WORDS = 1000;
/** So many words in a row from an abstract or a citing sentence would be that author's wording. */
const LIFTED_RUN = 7;
/** In nats, for a word, or a pair of neighbours, that nothing known about the paper uses. */
const PENALTIES = { word: 2.5, compound: 3, brokenPhrase: 1.5, joint: 0.5 };

const set = (words: string): Set<string> => new Set(words.split(' '));
/** These need no evidence, and may come again. */
const FUNCTION_WORDS = set(
  ', . a an the of for to in on by with from and that which as is are was were has have been be can it its their into using',
);
/** Nor do these, which may follow any phrase. */
const PLAIN_NOUNS = set('method methods approach model models framework technique system');
const CLAUSE_OPENERS = set(', which');
/** The decoder knows nothing of what the author did. */
const FIRST_PERSON = set('we our us i this here');
const isJoint = (key: string): boolean => FUNCTION_WORDS.has(key) || key === CITE || key === '';

/** Plurals, mass nouns and adjectives: "a random fields", "a dependency parsing". */
const UNCOUNTABLE = /(?:[^siu]s|ing|ion|ed|al|ive|ic|lar|data)$/;
const followsArticle = (keys: readonly string[]): boolean => /^an?$/.test(keys.findLast(isJoint) ?? '');

interface Evidence {
  words: Set<string>;
  /** Neighbours, as "first second". */
  pairs: Set<string>;
  /** The words that end a phrase somewhere. */
  ends: Set<string>;
  /** Those that end one opened by "a". */
  counted: Set<string>;
  /** Other authors' sentences, with a space around each word. */
  wording: string;
}

function evidenceOf({ texts, words: copyable }: Source): Evidence {
  const [words, pairs, ends] = [
    new Set(copyable.map(({ key }) => key)),
    new Set<string>(),
    new Set(PLAIN_NOUNS),
  ];
  const counted = new Set<string>();
  for (const keys of texts)
    keys.forEach((key, i) => {
      const next = keys[i + 1] ?? '';
      words.add(key);
      pairs.add(`${key} ${next}`);
      if (isWord(next) && !isJoint(next)) return;
      ends.add(key);
      if (followsArticle(keys.slice(0, i))) counted.add(key);
    });
  return {
    words,
    pairs,
    ends,
    counted,
    wording: ` ${texts
      .slice(1)
      .map((keys) => keys.join(' '))
      .join(' | ')} `,
  };
}

/** The words open to one sentence, as columns: some of the lexicon, then the source's words that it lacks. */
export class WordRules {
  readonly lexiconIds: Int32Array;
  /** The column of each word of the source. */
  readonly sourceColumns: number[];
  readonly spellings: string[];
  private readonly keys: string[];
  private readonly evidence?: Evidence;

  constructor(lexicon: Lexicon, source?: Source) {
    this.evidence = source && evidenceOf(source);
    const common = lexicon.words.slice(0, source ? COMMON_WORDS : Infinity).keys();
    this.lexiconIds = Int32Array.from(
      new Set([...common, ...[...(this.evidence?.words ?? [])].map((key) => lexicon.id(key))]),
    );
    this.spellings = Array.from(this.lexiconIds, (id) => lexicon.words[id]);
    this.keys = this.spellings.map(keyOf);
    this.sourceColumns = (source?.words ?? []).map(({ key }) =>
      this.keys.includes(key) ? this.keys.indexOf(key) : this.keys.push(key) - 1,
    );
    // Last to first, so that the title's spelling wins.
    for (let at = this.sourceColumns.length - 1; at >= 0; at--)
      this.spellings[this.sourceColumns[at]] = source!.words[at].word;
  }

  private isAllowed(said: readonly string[], key: string, stepsLeft: number): boolean {
    const [last, cited] = [said.at(-1) ?? '', said.includes(CITE)];
    if (isJoint(key) && UNCOUNTABLE.test(last) && followsArticle(said) && !this.evidence?.counted.has(last))
      return false;
    if (key === CITE) return !cited && !FUNCTION_WORDS.has(last);
    if (key === '.') return cited && !FUNCTION_WORDS.has(last) && said.length >= FEWEST_WORDS - 1;
    if (stepsLeft <= CLOSING_WORDS + Number(FUNCTION_WORDS.has(key)) || !(isWord(key) || key === ','))
      return false;
    if (/^(?:a [aeio]|an [^aeiouhlmnrsfx])/.test(`${last} ${key}`)) return false;
    if (!FUNCTION_WORDS.has(key)) return !said.includes(key);
    return key !== last && !said.some((earlier, i) => earlier === key && said[i - 1] === last);
  }

  private penalty(said: readonly string[], column: number): number {
    const { evidence } = this;
    const [key, last] = [this.keys[column], said.at(-1) ?? ''];
    if (!evidence) return 0;
    // A name or a number without evidence would be a false statement.
    const isName = key !== CITE && /[\p{Lu}\p{N}]/u.test(this.spellings[column]);
    if (FIRST_PERSON.has(key) || (isName && !evidence.words.has(key))) return Infinity;
    // The verb of "[CITE] propose" says nothing about the paper's subject.
    if (last === CITE && said.length === 1) return 0;
    const repeats = (length: number): boolean =>
      said.length >= length - 1 &&
      evidence.wording.includes(` ${[...said.slice(1 - length), key].join(' ')} `);
    // A clause that the decoder adds of its own accord is nearly always padding, and often false.
    if (CLAUSE_OPENERS.has(key) && !repeats(4)) return Infinity;
    if (evidence.pairs.has(`${last} ${key}`)) return repeats(LIFTED_RUN) ? Infinity : 0;
    const isFree = isJoint(last) || (said[0] === CITE && said.length === 2);
    if (isJoint(key)) return isFree || evidence.ends.has(last) ? 0 : PENALTIES.brokenPhrase;
    if (PLAIN_NOUNS.has(key)) return PENALTIES.joint;
    const join = isFree ? PENALTIES.joint : PENALTIES.compound;
    return evidence.words.has(key) ? join : join + PENALTIES.word;
  }

  /** The `count` best words after the keys `said`, given each column's chance. */
  best(said: readonly string[], chances: Float32Array, count: number, stepsLeft: number): Choice[] {
    if (said.at(-1) === '.' && said.includes(CITE)) {
      const logProbability = Math.log(chances[this.keys.indexOf(END)]);
      return [{ word: END, logProbability, merit: logProbability }];
    }
    const best: Choice[] = [];
    for (let column = 0, floor = 0; column < chances.length; column++) {
      if (chances[column] <= floor || !this.isAllowed(said, this.keys[column], stepsLeft)) continue;
      const logProbability = Math.log(chances[column]);
      const merit = logProbability - this.penalty(said, column);
      if (Math.exp(merit) <= floor) continue;
      best.push({ word: this.spellings[column], logProbability, merit });
      best.sort((a, b) => b.merit - a.merit).splice(count);
      if (best.length === count) floor = Math.exp(best[count - 1].merit);
    }
    return best;
  }
}
