// References to work that is not public yet. Even their titles must stay on this machine.
import type { Entry } from '../bibtex/entries';
import { NOT_PUBLIC, type Paper } from '../paper';

/** Fields that tell how far a work has come, and that a Paper does not keep. */
const STATUS_FIELDS = ['note', 'pubstate', 'addendum', 'year'];

export function isConfidential({ type, venue, publisher }: Paper): boolean {
  return type === 'unpublished' || NOT_PUBLIC.test(`${venue} ${publisher}`);
}

/** An entry's paper, typed as unpublished where a note says so and nothing shows that it has appeared since. */
export function markedPaper({ paper, fields }: Entry): Paper {
  const noted = STATUS_FIELDS.some((name) => NOT_PUBLIC.test(fields[name] ?? ''));
  return noted && !paper.doi && !paper.arxiv && !paper.volume ? { ...paper, type: 'unpublished' } : paper;
}
