// Narrowing by what the author types: "blake 03" finds Blake's paper of 2003 under any key.
import { hash } from '../../../model/text/hash';
import { fold } from '../../../model/text/wordpiece';
import type { Paper } from '../../paper';
import { type Terms } from './words';

const PREFIX_LENGTH = 3;

export function typedWords(text: string): string[] {
  return fold(text).match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** The words that find a paper, each after a space. */
export function labelOf({ title, authors, year }: Paper): string {
  return ` ${typedWords(`${authors.join(' ')} ${title} ${year ?? ''} ${String(year ?? '').slice(2)}`).join(' ')}`;
}

export function matchesLabel(label: string, word: string): boolean {
  return label.includes(` ${word}`);
}

/** A library indexes how its words begin, so that a filter need not read every label. */
export function prefixTerms(words: readonly string[]): Terms {
  return new Map(
    words
      .filter((word) => word.length >= PREFIX_LENGTH)
      .map((word) => [hash(word.slice(0, PREFIX_LENGTH)), 1]),
  );
}
