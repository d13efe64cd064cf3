// The names that a paper goes by in prose: its authors', and nicknames such as "ResNet" or "GPT-3".
import { hash } from '../../../model/text/hash';
import { fold } from '../../../model/text/wordpiece';
import { type Paper, surname } from '../../paper';
import { isContent, raise, readWords, termsOf, type Terms, type Word } from './words';

const MOST_AUTHORS = 12;
const KEY_PART = /[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|\d+/g;

export function looksLikeName({ text }: Word): boolean {
  return /^.+\p{Lu}|\p{L}\d/u.test(text);
}

/** Surnames as words; prose names the first author most, and the second only of a pair. */
export function surnameTerms({ authors, year }: Paper): Terms {
  const terms: Terms = new Map(year ? [[hash(String(year)), 0.5]] : []);
  authors.slice(0, MOST_AUTHORS).forEach((author, position) => {
    const weight = position === 0 ? 1 : authors.length <= 3 ? 0.6 : 0.25;
    for (const word of readWords(surname(author)).filter(isContent)) raise(terms, word.term, weight);
  });
  return terms;
}

/** People, told apart by surname and first initial. The first and last author count most. */
export function personTerms(authors: readonly string[]): Terms {
  const terms: Terms = new Map();
  const named = authors.filter((author) => author !== 'others');
  named.forEach((author, position) => {
    const weight =
      position === 0 ? 1 : position === named.length - 1 ? 0.7 : position < MOST_AUTHORS ? 0.4 : 0;
    if (weight) raise(terms, hash(fold(author.replace(/(,\s*.).*/u, '$1'))), weight);
  });
  return terms;
}

function keyParts(key: string): string[] {
  return fold((key.match(KEY_PART) ?? []).join(' ')).split(' ');
}

/** Runs of two and three, written as one word, so that "GPT-3", "GPT 3" and "gpt3" meet. */
function addJoined(terms: Terms, parts: readonly string[], weightAt: (index: number) => number): void {
  for (let i = 1; i < parts.length; i++) {
    raise(terms, hash(parts[i - 1] + parts[i]), weightAt(i));
    if (i > 1) raise(terms, hash(parts[i - 2] + parts[i - 1] + parts[i]), weightAt(i));
  }
}

function isSpelt({ kind }: Word): boolean {
  return kind === 'content' || kind === 'stop';
}

/** The words of a cite key, and the name that a title puts before its colon or writes in capitals. */
export function nicknameTerms(title: readonly Word[], key = ''): Terms {
  const parts = keyParts(key);
  const terms = termsOf(readWords(parts.filter((part) => !/^\d+$/.test(part)).join(' ')));
  addJoined(terms, parts, () => 1);
  const colon = title.findIndex(({ text }) => text === ':');
  const head = title.slice(0, colon < 0 ? undefined : colon).filter(isSpelt);
  if (head.length <= 3) {
    for (const word of head.filter(isContent)) raise(terms, word.term, 1 / head.length);
    addJoined(
      terms,
      head.map(({ folded }) => folded),
      () => 1,
    );
  }
  const names = title.filter(looksLikeName);
  if (names.length <= 3) for (const word of names) raise(terms, word.term, 0.7);
  return terms;
}

/** What in a sentence could be a nickname. */
export function nicknameQuery(words: readonly Word[], weights: ArrayLike<number>): Terms {
  const terms = termsOf(words, weights);
  const spelt = [...words.keys()].filter((i) => isSpelt(words[i]));
  addJoined(
    terms,
    spelt.map((i) => words[i].folded),
    (at) => weights[spelt[at]],
  );
  return terms;
}

/** The acronyms that runs of words spell, and those that stand written out. Each side matches the other's. */
export function acronymTerms(
  words: readonly Word[],
  side: 'title' | 'query',
  weights?: ArrayLike<number>,
): Terms {
  const [spelling, written] = side === 'title' ? ['<', '>'] : ['>', '<'];
  const terms: Terms = new Map();
  let initials = '';
  words.forEach((word, i) => {
    if (word.kind === 'pause') initials = '';
    if (!isContent(word)) return;
    const weight = weights?.[i] ?? 1;
    if (/^[A-Z][a-z]?[A-Z]+s?$/.test(word.text))
      raise(terms, hash(written + fold(word.text.replace(/s$/, ''))), weight);
    initials = initials.slice(-4) + word.folded[0];
    for (let length = 2; length <= initials.length; length++) {
      raise(terms, hash(spelling + initials.slice(-length)), weight * Math.min(1, (length - 1) / 3));
    }
  });
  return terms;
}

/** Runs of four letters, which find a word inside a key such as "he2016resnet" or inside a compound. */
export function fragmentTerms(words: readonly Word[], weights?: ArrayLike<number>): Terms {
  const terms: Terms = new Map();
  words.forEach(({ folded, kind }, i) => {
    const weight = weights?.[i] ?? 1;
    if (kind !== 'content' || weight < 0.1) return;
    for (const letters of folded.match(/\p{L}{3,}/gu) ?? []) {
      for (let at = 0; at === 0 || at + 4 <= letters.length; at++)
        raise(terms, hash(letters.slice(at, at + 4)), weight);
    }
  });
  return terms;
}
