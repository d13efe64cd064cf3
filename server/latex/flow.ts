import { MATH, OTHER } from '../../model/text/markers';
import { lastAtMost } from '../last-at-most';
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
  /** Where each part starts here, and where it starts and ends in the file. */
  private offsets: number[] = [];
  private sources: number[] = [];

  /** A `label` is a heading or title, where nobody expects prose. `host` is where a footnote hangs. */
  constructor(
    readonly kind: 'body' | 'aside' | 'label',
    readonly span: Span,
    readonly host?: { flow: Flow; at: number },
  ) {}

  add(text: string, start: number, end: number): void {
    this.parts.push(text);
    this.offsets.push(this.length);
    this.sources.push(start, end);
    this.length += text.length;
  }

  finish(): void {
    this.text = this.parts.length === 1 ? detach(this.parts[0]) : this.parts.join('');
    // A grown array keeps spare room, which adds up over a book.
    [this.parts, this.offsets, this.sources] = [[], this.offsets.slice(), this.sources.slice()];
  }

  /** Where a file offset falls in the text, and whether it touches text copied from the file. */
  locate(offset: number): { at: number; literal: boolean } {
    let [at, latest, literal] = [0, -1, false];
    for (let index = 0; index < this.offsets.length; index++) {
      const { from, to, start, end, copied } = this.part(index);
      if (copied && start <= offset && offset <= end) literal = true;
      if (start >= offset || start < latest) continue;
      latest = start;
      at = offset >= end ? to : copied ? from + offset - start : from;
    }
    return { at, literal };
  }

  /** The part of the file that produced a span of the text. */
  sourceOf(span: Span): Span {
    const source = { start: Infinity, end: 0 };
    for (let index = lastAtMost(this.offsets, span.start, Number); this.offsets[index] < span.end; index++) {
      const { from, to, start, end, copied } = this.part(index);
      source.start = Math.min(source.start, copied ? start + Math.max(0, span.start - from) : start);
      source.end = Math.max(source.end, copied ? end - Math.max(0, to - span.end) : end);
    }
    return source;
  }

  private part(index: number): Span & { from: number; to: number; copied: boolean } {
    const [from, to] = [this.offsets[index], this.offsets[index + 1] ?? this.length];
    const [start, end] = [this.sources[2 * index], this.sources[2 * index + 1]];
    const isMarker = this.text.startsWith(MATH, from) || this.text.startsWith(OTHER, from);
    return { from, to, start, end, copied: end - start === to - from && !isMarker };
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
