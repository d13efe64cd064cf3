// The ways to write about papers at one place, each with its evidence.
import { CITE, OTHER } from '../../model/text/markers';
import type { Intent } from '../protocol';
import { type Draft, type DraftRequest, type Ground, isThin } from '../compose/draft';
import { draftRelatedWork } from '../compose/related-work';
import { ENGLISH_ONLY, isEnglish } from '../compose/render/language';
import { draftSentences } from '../compose/sentences';
import { draftWithWriter, type Writer } from '../compose/writer';
import type { Cursor } from '../project/manuscript';
import type { Candidate } from '../recommend/advisor';
import { candidateOf, type Choice, type Inserting, previewOf } from './choices';
import { readable } from './describe';
import { cursorAt, type Point, type Session, viewOf } from './session';
import { endsSentence, sentencePlace } from './writing-place';

export interface Offer {
  /** As it will stand in the manuscript. */
  latex: string;
  origin: string;
  evidence: Ground[];
  point: Point;
  choice: Choice;
}

export interface Offers {
  /** Best first. */
  offers: Offer[];
  notes: string[];
  /** Fetching abstracts would give better ones. */
  thin: boolean;
}

/** The words of an unfinished sentence. A citation of this very paper at their end need not be repeated. */
function typedWords(session: Session, cursor: Cursor, paper: Candidate): string | undefined {
  if (endsSentence(cursor)) return undefined;
  const { before } = cursor.passage;
  const last = session.workspace.manuscriptOf(cursor.file).citations[cursor.citationsBefore - 1];
  const words = before.trimEnd();
  const citesIt = words.endsWith(OTHER) && last?.keys.some(({ key }) => key === paper.key);
  return citesIt ? words.slice(0, -OTHER.length) + CITE + before.slice(words.length) : before;
}

export function draftRequest(session: Session, cursor: Cursor, paper: Candidate): DraftRequest {
  const { advisor } = viewOf(session, cursor.file);
  const { before, previous } = cursor.passage;
  const typed = typedWords(session, cursor, paper);
  return {
    evidence: advisor.evidence(paper),
    manuscript: advisor.node,
    before: (typed === undefined && before.trim()) || previous,
    typed,
    networks: session.recommender.networks,
  };
}

function offer(
  session: Session,
  { file, offset }: Point,
  choice: Inserting,
  origin: string,
  grounds: Ground[],
): Offer {
  const point = { file, offset };
  // Two sentences of a paragraph may rest on the same title.
  const distinct = new Map(grounds.map(({ source, text }) => [text, { source, text: readable(text) }]));
  const evidence = [...distinct.values()];
  return { latex: previewOf(session, point, choice), origin, evidence, point, choice };
}

function sentenceOffer(session: Session, place: Point, draft: Draft, id: string): Offer {
  return offer(
    session,
    place,
    { kind: 'write', paragraphs: [[{ draft, ids: [id] }]] },
    draft.origin,
    draft.grounds,
  );
}

/** The papers' keys alone; nothing when the cite command at the point has them all. */
function citationOffers(session: Session, point: Point, papers: Candidate[]): Offer[] {
  const titles = papers.map(({ paper }) => ({ source: 'Title', text: paper.title }));
  const bare = offer(
    session,
    point,
    { kind: 'cite', ids: papers.map(({ id }) => id) },
    'the citation alone',
    titles,
  );
  if (!bare.latex) return [];
  return [bare.latex.includes('\\') ? bare : { ...bare, origin: 'added to this citation' }];
}

/** The best sentence about one paper; undefined where the prose is not English. A `fresh` one continues nothing. */
export function bestSentence(
  session: Session,
  place: Cursor,
  paper: Candidate,
  { fresh = false } = {},
): Offer | undefined {
  if (!isEnglish(session.workspace.manuscriptOf(place.file), place)) return undefined;
  const request = draftRequest(session, place, paper);
  return sentenceOffer(
    session,
    place,
    draftSentences(fresh ? { ...request, typed: undefined } : request)[0],
    paper.id,
  );
}

/** Up to three sentences about one paper, then a clause and the bare citation. */
export async function offerSentences(
  session: Session,
  point: Point,
  { id, intent, writer }: { id: string; intent?: Intent; writer?: Writer },
): Promise<Offers> {
  const { manuscript, advisor } = viewOf(session, point.file);
  const paper = candidateOf(advisor, id);
  const place = sentencePlace(session, point);
  const bare = citationOffers(session, point, [paper]);
  if (!isEnglish(manuscript, place)) return { offers: bare, notes: [ENGLISH_ONLY], thin: false };

  const request = { ...draftRequest(session, place, paper), intent };
  // A reload may dispose of the networks while the writer answers, so all that needs them is drafted first.
  const asClauses = draftSentences({ ...request, form: 'clause' });
  const { drafts, note } = writer
    ? await draftWithWriter(request, place.passage.paragraph, writer)
    : { drafts: draftSentences(request), note: undefined };
  const clauses = asClauses
    .filter(({ kind, text }) => kind !== 'stub' && !drafts.some((draft) => draft.text === `${text}.`))
    .slice(0, 1)
    .map((draft) => ({ ...draft, origin: `a clause, ${draft.origin}` }));
  return {
    offers: [...[...drafts, ...clauses].map((draft) => sentenceOffer(session, place, draft, id)), ...bare],
    notes: note ? [note] : [],
    thin: isThin(request.evidence),
  };
}

/** Paragraphs about several papers, grouped by theme. */
export function offerRelatedWork(session: Session, point: Point, ids: readonly string[]): Offers {
  const { manuscript, advisor } = viewOf(session, point.file);
  const papers = ids.map((id) => candidateOf(advisor, id));
  if (!isEnglish(manuscript, cursorAt(session, point)))
    return { offers: citationOffers(session, point, papers), notes: [ENGLISH_ONLY], thin: false };
  const paragraphs = draftRelatedWork(papers, advisor, session.recommender.networks);
  const grounds = paragraphs.flat().flatMap(({ draft }) => draft.grounds);
  return {
    offers: [
      offer(
        session,
        sentencePlace(session, point),
        { kind: 'write', paragraphs },
        'grouped by theme',
        grounds,
      ),
    ],
    notes: [],
    thin: papers.some((paper) => isThin(advisor.evidence(paper))),
  };
}
