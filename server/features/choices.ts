// What the author can accept, as plain data, and the edits that carry it out on the text as it is now.
import { addEntries, type Additions } from '../compose/entries/add-entries';
import { newKey } from '../compose/entries/key-style';
import type { CitingDraft } from '../compose/related-work';
import { type Cited, type Insertion, renderCitation, renderParagraphs } from '../compose/render/insertion';
import { UserError } from '../errors';
import { samePaper } from '../library/identity';
import type { Paper } from '../paper';
import type { TextEdit } from '../problem';
import type { Manuscript } from '../project/manuscript';
import type { Advisor, Candidate } from '../recommend/advisor';
import { placeholderAt } from './checks/placeholders';
import { keyAt, replaceKey } from './keys';
import { cursorAt, type Point, type Session, type View, viewOf } from './session';
import { citationPlace } from './writing-place';

export type Inserting = { kind: 'cite'; ids: string[] } | { kind: 'write'; paragraphs: CitingDraft[][] };

export type Choice =
  | Inserting
  /** Gives a paper its entry under a key that the text has already. */
  | { kind: 'addEntry'; id: string; key: string }
  /** Cites another paper wherever the key at the point is cited. Without a key, it gets a new entry. */
  | { kind: 'replaceKey'; key?: string; paper: Paper };

export interface Change extends Pick<Additions, 'bibliography'> {
  edits: (TextEdit & { snippet?: string })[];
}

export function candidateOf(advisor: Advisor, id: string): Candidate {
  const candidate = advisor.byId(id);
  if (!candidate) throw new UserError('That paper is no longer in the bibliography or the library.');
  return candidate;
}

/** The choice that cites `paper` in place of a key, under the key that it has if the .bib holds it. */
export function replacementBy(paper: Paper, { entries }: Manuscript): Choice {
  const key = [...entries.values()].find((entry) => samePaper(entry.paper, paper))?.key;
  return { kind: 'replaceKey', key, paper };
}

/** Each paper by its id, under the key that it has or will get. */
function citedBy(choice: Inserting, { manuscript, advisor }: View): Map<string, Cited> {
  const ids =
    choice.kind === 'cite' ? choice.ids : choice.paragraphs.flat().flatMap((drafted) => drafted.ids);
  const cited = new Map<string, Cited>();
  for (const id of new Set(ids)) {
    const { key, paper } = candidateOf(advisor, id);
    const taken = [...cited.values()].map((other) => other.key);
    cited.set(id, { key: key ?? newKey(paper, manuscript, taken), paper });
  }
  return cited;
}

function insertionOf(session: Session, point: Point, choice: Inserting): Insertion {
  const { inProse, cite } = cursorAt(session, point);
  if (!inProse && !cite) throw new UserError('Put the cursor in the text, where the citation should go.');
  const view = viewOf(session, point.file);
  const cited = citedBy(choice, view);
  if (choice.kind === 'write') {
    const paragraphs = choice.paragraphs.map((drafts) =>
      drafts.map(({ draft, ids }) => ({ draft, cited: ids.map((id) => cited.get(id)!) })),
    );
    return renderParagraphs(paragraphs, view.manuscript, point);
  }
  const keys = [...cited.values()].map(({ key }) => key);
  const placeholder = placeholderAt(session.workspace, point);
  const cursor = placeholder ? cursorAt(session, point) : citationPlace(session, point);
  return renderCitation(keys, view.manuscript, cursor, placeholder);
}

/** The LaTeX that a choice inserts, on one line for each paragraph. */
export function previewOf(session: Session, point: Point, choice: Inserting): string {
  const { text } = insertionOf(session, point, choice);
  return text
    .trim()
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.replace(/\s+/g, ' ').trim())
    .join('\n\n');
}

/** Throws a UserError when the choice can no longer be carried out. */
export function changeFor(session: Session, point: Point, choice: Choice): Change {
  const { manuscript, advisor } = viewOf(session, point.file);
  if (choice.kind === 'addEntry')
    return addEntries([{ key: choice.key, paper: candidateOf(advisor, choice.id).paper }], manuscript, point);
  if (choice.kind === 'replaceKey') {
    const { keys, edits, bibliography } = addEntries([choice], manuscript, point);
    return {
      edits: [...replaceKey(manuscript, keyAt(manuscript, point)!.key, keys[0]), ...edits],
      bibliography,
    };
  }
  const { edits, bibliography } = addEntries(
    [...citedBy(choice, { manuscript, advisor }).values()],
    manuscript,
    point,
  );
  return {
    edits: [insertionOf(session, point, choice), ...edits].filter(
      ({ start, end, text }) => text || start < end,
    ),
    bibliography,
  };
}
