// Lays new words out as the lines around them are laid out.
import { share } from '../counting';

export interface Layout {
  newline: string;
  indent: string;
  /** Infinite where lines are not wrapped. */
  width: number;
  sentencePerLine: boolean;
}

/** Characters looked at on each side of the place. */
const REACH = 2500;
const SENTENCE_END = /[.!?]['")}]*\s*(%.*)?$/;

export function newlineOf(text: string): string {
  return /\r\n|\n|\r/.exec(text)?.[0] ?? '\n';
}

export function lineUpTo(text: string, offset: number): string {
  const head = text.slice(0, offset);
  return head.slice(Math.max(head.lastIndexOf('\n'), head.lastIndexOf('\r')) + 1);
}

const isProse = (line: string): boolean =>
  !/^\s*(%|\\(?!cite|text|emph))/.test(line) && /\p{L}+ \p{L}+/u.test(line);

export function layoutAt(text: string, offset: number): Layout {
  const lines = text.slice(Math.max(0, offset - REACH), offset + REACH).split(/\r\n|\n|\r/);
  // Only a line that its paragraph goes on from shows why the author broke it.
  const broken = lines.filter((line, i) => isProse(line) && isProse(lines[i + 1] ?? ''));
  const lengths = broken.map((line) => line.length).sort((a, b) => a - b);
  const width = lengths[Math.floor(0.9 * lengths.length)];
  const sentencePerLine = share(broken, (line) => SENTENCE_END.test(line)) > 0.6;
  const wrapped = !sentencePerLine && width >= 40 && width <= 130;
  return {
    newline: newlineOf(text),
    indent: /^[ \t]*/.exec(lineUpTo(text, offset))![0],
    width: wrapped ? width : Infinity,
    sentencePerLine,
  };
}

/** Puts a space or a "\n" before each word but the first, which stands at `column`. */
export function wrap(words: readonly string[], column: number, { width, indent }: Layout): string {
  let text = '';
  for (const [i, word] of words.entries()) {
    const breaks = i > 0 && column + 1 + word.length > width;
    text += (i === 0 ? '' : breaks ? '\n' : ' ') + word;
    column = (breaks ? indent.length : column + Math.min(i, 1)) + word.length;
  }
  return text;
}
