import type { Span } from '../problem';
import type { Macro } from './macros';
import { detach, type Source } from './source';

/** A part of a file or of a macro's body. */
export interface Stretch extends Span {
  source: Source;
  /** In a macro's body, what `#1`, `#2`... stand for. */
  args?: readonly (Stretch | undefined)[];
  /** The macros whose expansion led here. */
  within?: readonly Macro[];
  /** An argument whose closing brace has not been typed. */
  unclosed?: boolean;
}

export const textOf = ({ source, start, end }: Stretch): string => detach(source.text.slice(start, end));

/** Space and comments, short of a paragraph break. */
const SPACE = /[ \t\r]*(?:\n(?![ \t\r]*\n)[ \t\r]*)?(?:%.*\r?\n[ \t]*)*/y;
const TOKEN = /\\(?:[a-zA-Z@]+|[^])|#\d|[^\s{}%]/uy;
/** All that an unclosed argument is taken to hold: one word, or several joined by commas. */
const HALF_TYPED = /(?:[^\s\\{}%,]*,[ \t]*){0,200}[^\s\\{}%,]*/y;
const LONGEST_OPTIONAL = 2000;

/** A position in a stretch, from which a command takes its arguments. Nothing is consumed on failure. */
export class Input {
  at: number;
  readonly end: number;
  readonly source: Source;
  readonly text: string;

  constructor(readonly stretch: Stretch) {
    this.at = stretch.start;
    this.end = stretch.end;
    this.source = stretch.source;
    this.text = stretch.source.text;
  }

  part(start: number, end: number): Stretch {
    return { source: this.source, start, end, args: this.stretch.args, within: this.stretch.within };
  }

  /** Consumes what a sticky pattern matches at `from`. */
  match(pattern: RegExp, from = this.at): RegExpExecArray | undefined {
    pattern.lastIndex = from;
    const match = pattern.exec(this.text);
    if (!match || pattern.lastIndex > this.end) return undefined;
    this.at = pattern.lastIndex;
    return match;
  }

  /** The offset of the next character that is not space. */
  next(): number {
    if (this.text.charCodeAt(this.at) > 37) return this.at;
    SPACE.lastIndex = this.at;
    SPACE.test(this.text);
    this.source.look(SPACE.lastIndex);
    return Math.min(SPACE.lastIndex, this.end);
  }

  sees(character: string): boolean {
    const next = this.next();
    return next < this.end && this.text[next] === character;
  }

  take(character: string): boolean {
    const seen = this.sees(character);
    if (seen) this.at = this.next() + 1;
    return seen;
  }

  /** An argument in square brackets, or in the pair given. */
  optional([open, close] = '[]'): Stretch | undefined {
    if (!this.sees(open)) return undefined;
    const start = this.next() + 1;
    const limit = Math.min(this.end, start + LONGEST_OPTIONAL);
    this.source.look(limit);
    for (let at = start, depth = 0, inner = 0; at < limit && depth >= 0 && inner < 4; at++) {
      const character = this.text[at];
      if (character === '\\') at++;
      else if (character === '{') depth++;
      else if (character === '}') depth--;
      else if (character === open && depth === 0) inner++;
      else if (character === close && depth === 0 && inner-- === 0) {
        this.at = at + 1;
        return this.part(start, at);
      }
    }
    return undefined;
  }

  /** An argument in braces. Only a `long` one may span paragraphs. */
  group(long = false): Stretch | undefined {
    if (!this.sees('{')) return undefined;
    const open = this.next();
    const close = this.source.closeOf(open, long);
    if (close >= 0 && close < this.end) {
      this.at = close + 1;
      return this.part(open + 1, close);
    }
    if (!this.match(HALF_TYPED, open + 1)) this.at = this.end;
    return { ...this.part(open + 1, this.at), unclosed: true };
  }

  /** A group or, as TeX allows, a single token. */
  argument(long = false): Stretch | undefined {
    const start = this.next();
    return this.group(long) ?? (this.match(TOKEN, start) && this.part(start, this.at));
  }

  /** All up to `closer`, which is consumed too. */
  until(closer: string): Stretch | undefined {
    const index = this.source.indexOf(closer, this.at);
    if (index < 0 || index + closer.length > this.end) return undefined;
    const stretch = this.part(this.at, index);
    this.at = index + closer.length;
    return stretch;
  }
}
