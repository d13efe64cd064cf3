/** A copy that lets go of the text it was cut from; a slice would keep each old version of a file alive. */
export function detach(slice: string): string {
  return slice.length < 13 ? slice : ` ${slice}`.slice(1);
}

/** A lone carriage return ends a line too, as on the old Mac OS. Offsets do not change. */
export const withLineFeeds = (text: string): string => text.replace(/\r(?!\n)/g, '\n');

/** What can hide a brace, the braces themselves, and paragraph breaks. */
const BRACE_TOKENS =
  /\\(?:url|href)\{[^{}\n]*\}|\\verb\*?([^a-zA-Z\s]).{0,200}?\1|\\[^\n]|%.*|[{}]|\n(?=[ \t\r]*\n)/g;
const FIELD_BRACE_TOKENS = /\\.|[{}]/g;

/** A text and the searches in it. Failed searches are remembered, so that unclosed input stays linear. */
export class Source {
  /** The furthest offset that a search has depended on; the reader resets it for each block. */
  reach = 0;
  /** Characters of macro bodies expanded while reading this text. */
  expanded = 0;
  private unclosed?: Map<number, number>;
  private absentFrom?: Map<string, number>;

  /** In a `field` of a bibliography, `%` is a percent sign. */
  constructor(
    readonly text: string,
    readonly field = false,
  ) {}

  look(offset: number): void {
    if (offset > this.reach) this.reach = offset;
  }

  /** The brace that closes the one at `open`, or -1. Only a `long` group may hold a paragraph break. */
  closeOf(open: number, long: boolean): number {
    const slot = (offset: number): number => offset * 2 + Number(long);
    const gaveUpAt = this.unclosed?.get(slot(open));
    if (gaveUpAt !== undefined) return (this.look(gaveUpAt), -1);
    const tokens = this.field ? FIELD_BRACE_TOKENS : BRACE_TOKENS;
    const stack = [open];
    let stop = this.text.length;
    tokens.lastIndex = open + 1;
    for (let match; (match = tokens.exec(this.text));) {
      if (match[0] === '{') stack.push(match.index);
      else if (match[0] === '}') {
        stack.pop();
        if (stack.length === 0) return (this.look(match.index), match.index);
      } else if (match[0] === '\n' && !long) {
        stop = match.index;
        break;
      }
    }
    this.unclosed ??= new Map();
    for (const offset of stack) this.unclosed.set(slot(offset), stop);
    this.look(stop);
    return -1;
  }

  indexOf(needle: string, from: number): number {
    const absent = from >= (this.absentFrom?.get(needle) ?? Infinity);
    const index = absent ? -1 : this.text.indexOf(needle, from);
    if (index < 0 && !absent) (this.absentFrom ??= new Map()).set(needle, from);
    this.look(index < 0 ? this.text.length : index + needle.length);
    return index;
  }

  /** The offset of the line break that ends the line at `from`, or the end of the text. */
  lineEnd(from: number): number {
    const index = this.indexOf('\n', from);
    return index < 0 ? this.text.length : index;
  }
}
