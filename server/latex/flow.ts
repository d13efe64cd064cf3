import type { Span } from '../problem';
import { detach } from './source';

/** Ends a sentence whatever stands before it: an item, a table cell, a paragraph within a group. */
export const BREAK = '\u2029';

/** One run of reading matter: a paragraph, or a footnote, caption or heading set apart from it. */
export class Flow {
  /** Untidied, so that offsets map to the source. Set by `finish`. */
  text = '';
  length = 0;
  private parts: string[] = [];
  /** For each part: its offset here, and its start and end in the file. */
  private runs: number[] = [];

  /** A `label` is a heading or title, where nobody expects prose. `host` is where a footnote hangs. */
  constructor(
    readonly kind: 'body' | 'aside' | 'label',
    readonly span: Span,
    readonly host?: { flow: Flow; at: number },
  ) {}

  add(text: string, start: number, end: number): void {
    this.parts.push(text);
    this.runs.push(this.length, start, end);
    this.length += text.length;
  }

  finish(): void {
    this.text = this.parts.length === 1 ? detach(this.parts[0]) : this.parts.join('');
    this.parts = [];
    // A grown array keeps spare room, which adds up over a book.
    this.runs = this.runs.slice();
  }

  /** Where a file offset falls in the text, and whether it touches text copied from the file. */
  locate(offset: number): { at: number; literal: boolean } {
    let at = 0;
    let latest = -1;
    let literal = false;
    for (let run = 0; run < this.runs.length; run += 3) {
      const [from, start, end] = [this.runs[run], this.runs[run + 1], this.runs[run + 2]];
      const to = this.runs[run + 3] ?? this.length;
      const copied = end - start === to - from;
      if (copied && start <= offset && offset <= end && !this.isMarker(from)) literal = true;
      if (start >= offset || start < latest) continue;
      latest = start;
      at = offset >= end ? to : copied && !this.isMarker(from) ? from + offset - start : from;
    }
    return { at, literal };
  }

  /** The part of the file that produced `text.slice(from, to)`. */
  sourceOf(from: number, to: number): Span {
    const span = { start: Infinity, end: 0 };
    for (let run = 0; run < this.runs.length && this.runs[run] < to; run += 3) {
      const [first, start, end] = [this.runs[run], this.runs[run + 1], this.runs[run + 2]];
      const last = this.runs[run + 3] ?? this.length;
      if (last <= from) continue;
      const copied = end - start === last - first;
      span.start = Math.min(span.start, copied ? start + Math.max(0, from - first) : start);
      span.end = Math.max(span.end, copied ? end - Math.max(0, last - to) : end);
    }
    return span;
  }

  private isMarker(at: number): boolean {
    return /^\[[A-Z]{4,5}\]/.test(this.text.slice(at, at + 7));
  }
}

const LIGATURES: Record<string, string> = { '``': '“', "''": '”', '`': '‘', '---': '—', '--': '–' };

/** Single spaces, and the quotes and dashes that TeX would print. The ends are not trimmed. */
export function tidy(text: string): string {
  return text
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .replace(/``?|''|---?/g, (ligature) => LIGATURES[ligature])
    .normalize();
}
