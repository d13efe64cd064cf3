// Manuscripts that are described, not read from LaTeX: the lines of `autocite suggest --queries`.
import type { Paper } from '../paper';
import type { Catalogue } from './catalogue';
import type { Question } from './question';
import { passageOf } from './wording';

export interface Outline {
  paper: Paper;
  /** The slots that it cites so far, in the order of their first citation. */
  cited: readonly number[];
  /** Its citing sentences so far. */
  written: readonly string[];
  /** The sentence that wants a citation, and the one before. */
  context?: string;
  before?: string;
  self?: number;
}

export function questionOf(
  catalogue: Catalogue,
  { paper, cited, written, context, before, self }: Outline,
): Question {
  const mention = { textual: false, section: -1 };
  const mentions = [
    ...written.map((text) => ({ ...mention, slots: [], passage: passageOf(text) })),
    ...cited.map((slot) => ({ ...mention, slots: [slot] })),
  ];
  const draft = { catalogue, paper, mentions, self };
  if (context === undefined) return { draft };
  const passage = passageOf(context, before);
  return {
    draft,
    place: {
      passage,
      textual: !passage.before.trim(),
      section: -1,
      mentionsBefore: mentions.length,
      neighbours: [],
    },
  };
}
