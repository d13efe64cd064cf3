import { lastAtMost } from '../last-at-most';

/** Both count from 0, as in LSP; a character is a UTF-16 unit. */
export interface Position {
  line: number;
  character: number;
}

/** Converts between offsets and positions in one text. */
export class LineIndex {
  private readonly starts = [0];

  constructor(private readonly text: string) {
    for (const lineBreak = /\r\n?|\n/g; lineBreak.test(text);) this.starts.push(lineBreak.lastIndex);
  }

  positionAt(offset: number): Position {
    const line = lastAtMost(this.starts, offset, (start) => start);
    return { line, character: offset - this.starts[line] };
  }

  /** A position past the end of its line, or of the text, stands for that end. */
  offsetAt({ line, character }: Position): number {
    if (line >= this.starts.length) return this.text.length;
    const start = this.starts[Math.max(0, line)];
    const { length } = this.text.slice(start, this.starts[line + 1]).replace(/\r?\n?$/, '');
    return start + Math.max(0, Math.min(character, length));
  }
}
