import { OTHER } from '../../model/text/markers';
import type { CiteFact } from '../latex/facts';
import { Flow, tidy } from '../latex/flow';
import { passageAt, sentencesIn } from '../latex/passage';
import { lastAtMost } from '../last-at-most';
import type { Span } from '../problem';
import type { Cursor, Sentence } from './manuscript';
import type { Reading } from './project';
import { startOf } from './tex-file';
import { surroundingsAt } from './walk';

/** The key list that a cursor is in. An unclosed list runs on over the words typed after it on its line. */
function listAround(fact: CiteFact, at: number, text: string, shift: number): Span | undefined {
  const list = fact.lists.find(({ start, end }) => start <= at && at <= end);
  if (list || !fact.unclosed || at < fact.end || at > fact.end + 200) return list;
  const last = fact.lists.at(-1);
  if (!last || !/^(?:[^\\{}%\n]*|(?<=,\s*)\s*[^\\{}%\s]*)$/.test(text.slice(last.end + shift, at + shift)))
    return undefined;
  return {
    start: last.start,
    end: at + /^[^\s\\{}%,]*/.exec(text.slice(at + shift, at + shift + 200))![0].length,
  };
}

/** The item of a key list that holds an offset; undefined in a comment. */
function slotIn(list: Span, offset: number, text: string): Span | undefined {
  const before = text.slice(list.start, offset);
  if (before.slice(before.lastIndexOf('\n') + 1).includes('%')) return undefined;
  const typed = before.slice(Math.max(before.lastIndexOf(','), before.lastIndexOf('\n')) + 1).trimStart();
  const rest = /^[^,%\n]*/.exec(text.slice(offset, list.end))![0].trimEnd();
  return { start: offset - typed.length, end: offset + rest.length };
}

export function cursorIn({ manuscript, walk }: Reading, file: string, offset: number): Cursor {
  const text = manuscript.files.get(file);
  const places = walk.places.get(file);
  if (text === undefined || !places) {
    const passage = { before: '', after: '', previous: '', paragraph: '', heading: '' };
    return { file, offset, inProse: false, passage, section: -1, citationsBefore: 0 };
  }
  const place = places[Math.max(0, lastAtMost(places, offset, startOf))];
  const { block, shift, ignored } = place;
  const at = offset - shift;
  const [section, around] = surroundingsAt(place, at, manuscript.sections);
  const cites = ignored ? [] : block.cites;
  const citationsBefore =
    place.citations + cites.filter(({ end, unclosed }) => end < at || (end === at && !unclosed)).length;
  const isBody = !ignored && offset >= (walk.preambleEnds.get(file) ?? 0);

  for (const [position, fact] of cites.entries()) {
    const list = listAround(fact, at, text, shift);
    const slot = list && slotIn({ start: list.start + shift, end: list.end + shift }, offset, text);
    if (!slot) continue;
    const index = place.citations + position;
    const citation = manuscript.citations[index];
    // Without a closing brace, what follows the cursor is the author's prose and no part of a key.
    const typedSlot = citation.unclosed ? { ...slot, end: offset } : slot;
    const others = citation.keys.filter(
      ({ start, end, indirect }) => indirect || end < slot.start || start > slot.end,
    );
    const cite = {
      citation,
      slot: typedSlot,
      typed: text.slice(slot.start, offset),
      otherKeys: others.map(({ key }) => key),
    };
    return {
      file,
      offset,
      inProse: isBody,
      passage: citation.passage,
      section,
      citationsBefore: index,
      cite,
    };
  }

  const flow = block.flows.findLast(({ span }) => span.start <= at && at <= span.end) ?? block.flows[0];
  const located = flow.locate(at);
  const inMarkup = block.markup.some(
    (start, index) => index % 2 === 0 && start < at && at < block.markup[index + 1],
  );
  const inProse =
    (flow.kind === 'aside' || (flow.kind === 'body' && isBody)) && !ignored && (located.literal || !inMarkup);
  // The empty lines after a paragraph belong to its block, but what is typed there starts another.
  const startsParagraph =
    at > block.start &&
    flow === block.flows[0] &&
    !flow.text.slice(located.at).trim() &&
    /\n[ \t\r]*\n[ \t]*$/.test(text.slice(Math.max(0, offset - 200), offset));
  const passage = startsParagraph
    ? passageAt(new Flow('body', block), 0, 0, { ...around, earlier: block.prose ?? around.earlier })
    : passageAt(flow, located.at, 0, around);
  return { file, offset, inProse, passage, section, citationsBefore };
}

/** The sentences of a file's running text, in order. Headings, captions and notes are left out. */
export function sentencesOfFile({ manuscript, walk }: Reading, file: string): Sentence[] {
  const bodyStart = walk.preambleEnds.get(file) ?? 0;
  return (walk.places.get(file) ?? []).flatMap((place) => {
    const [flow] = place.block.flows;
    const sentences = place.ignored ? [] : sentencesIn(flow);
    const notes = place.block.cites.flatMap(({ flow: { host } }) => (host?.flow === flow ? [host.at] : []));
    const noted = new Set(notes.map((at) => lastAtMost(sentences, at - 1, ({ start }) => start)));
    return sentences.flatMap((sentence, index): Sentence[] => {
      const text = tidy(flow.text.slice(sentence.start, sentence.end));
      const span = flow.sourceOf(sentence);
      const [start, end] = [span.start + place.shift, span.end + place.shift];
      if (start < bodyStart || !/\p{L}{2}/u.test(text)) return [];
      const [section] = surroundingsAt(place, span.start, manuscript.sections);
      return [{ start, end, text, cites: noted.has(index) || text.includes(OTHER), section }];
    });
  });
}
