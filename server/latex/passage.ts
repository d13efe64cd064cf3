import { lastAtMost } from '../last-at-most';
import type { Span } from '../problem';
import { BREAK, type Flow, tidy } from './flow';
import { splitSentences } from './sentences';

/** The prose around one place: macros expanded, other citations as OTHER, formulas as MATH. */
export interface Passage {
  /** The sentence up to the place. */
  before: string;
  /** The rest of the sentence. */
  after: string;
  /** The sentence before, even across a paragraph break. */
  previous: string;
  /** The paragraph before this sentence; at most its last 1,500 characters. */
  paragraph: string;
  /** The innermost heading. */
  heading: string;
}

/** What a block's passages take from the blocks before it. */
export interface Surroundings {
  heading: string;
  /** The last running text before this block. */
  earlier?: Flow;
}

/** No part of a passage is longer, so that a table without full stops stays cheap. */
const LONGEST = 1500;
const sentenceCache = new WeakMap<Flow, Span[]>();

export function sentencesIn(flow: Flow): Span[] {
  let sentences = sentenceCache.get(flow);
  if (!sentences) sentenceCache.set(flow, (sentences = splitSentences(flow.text)));
  return sentences;
}

const upTo = (flow: Flow, start: number, end: number): string =>
  tidy(flow.text.slice(Math.max(start, end - LONGEST), end));

/** The passage around `width` characters of a flow: a citation's marker, or nothing. */
export function passageAt(flow: Flow, at: number, width: number, around: Surroundings): Passage {
  const sentences = sentencesIn(flow);
  let index = lastAtMost(sentences, at, ({ start }) => start);
  let sentence = sentences[index];
  const finished = (): boolean =>
    /[.!?。！？](?:['"”’)]|\[OTHER\])*$/.test(upTo(flow, sentence.end - 20, sentence.end)) ||
    flow.text.slice(sentence.end, at).includes(BREAK);
  if (!sentence || (at > sentence.end && finished())) {
    index++;
    sentence = { start: at, end: at };
  }
  const [lastFlow, last] =
    index > 0
      ? [flow, sentences[index - 1]]
      : [around.earlier, around.earlier && sentencesIn(around.earlier).at(-1)];
  const passage = {
    before: upTo(flow, sentence.start, at),
    after: tidy(flow.text.slice(at + width, Math.min(sentence.end, at + LONGEST))),
    previous: lastFlow && last ? upTo(lastFlow, last.start, last.end) : '',
    paragraph: upTo(flow, 0, sentence.start).trim(),
    heading: around.heading,
  };
  if (!flow.host || index > 0) return passage;
  // A note belongs to the sentence that it hangs on; one that says little more than "see" continues it.
  const host = passageAt(flow.host.flow, flow.host.at, 0, around);
  if (passage.before.split(' ').length <= 4)
    return { ...host, before: `${host.before} ${passage.before}`.trimStart(), after: passage.after };
  return { ...passage, previous: host.before + host.after, paragraph: host.paragraph };
}
