import { isEnglish } from '../compose/render/language';
import { parseIdentifier } from '../library/identifiers';
import type { Cursor } from '../project/manuscript';
import type { Candidate } from '../recommend/advisor';
import { check } from './checks';
import type { Finding } from './checks/finding';
import { nearestEntries } from './checks/undefined-keys';
import type { Choice } from './choices';
import { nameOf } from './describe';
import { bestSentence } from './drafts';
import { isValidKey, keyAt } from './keys';
import { uncitedAt } from './missed-work';
import { cursorAt, type Location, type Point, type Session, viewOf } from './session';
import { endsParagraph, sentencePlace } from './writing-place';

export interface QuickFix {
  title: string;
  point: Point;
  does:
    | Choice
    /** Asks a service for the entry of the identifier at the point. */
    | { kind: 'fetchEntry'; sends: string }
    /** Shows the paper's drafts for the author to choose from. */
    | { kind: 'chooseDraft'; id: string };
  cures?: Finding;
}

export interface QuickFixOptions {
  /** The author asked, as opposed to having moved the cursor. */
  asked: boolean;
  /** The editor shows a finding in the range. */
  marked: boolean;
  /** The editor can show drafts beside their evidence. Otherwise a fix's title shows the best draft. */
  showsDrafts: boolean;
}

const INSERT_SENTENCE = 'Insert related work sentence';
const PAPERS_OFFERED = 3;
const PLACEHOLDER_PAPERS = 5;
/** A selection may cover hundreds of findings, and each costs a ranking. */
const MOST_FINDINGS = 3;

function fixUndefinedKey(session: Session, point: Point): QuickFix[] {
  const { manuscript, advisor } = viewOf(session, point.file);
  const { key } = keyAt(manuscript, point)!;
  const replace = ({ key: other, paper }: Pick<Candidate, 'key' | 'paper'>): QuickFix => ({
    title: other ? `Change to ${other}: ${nameOf(paper)}` : `Cite ${nameOf(paper)} from your library`,
    point,
    does: { kind: 'replaceKey', key: other, paper },
  });
  const near = nearestEntries(key, manuscript);
  const identifier = parseIdentifier(key);
  if (identifier) {
    const [id, service] = 'doi' in identifier ? [identifier.doi, 'doi.org'] : [identifier.arxiv, 'arxiv.org'];
    const title = `Fetch the entry (sends ${id} to ${service})`;
    const sends = `AutoCite will send ${id} to ${service}, and nothing else.`;
    return near.length ? near.map(replace) : [{ title, point, does: { kind: 'fetchEntry', sends } }];
  }
  // A guessed key tends to get the name and the year right, and its title word wrong.
  const words = key.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').match(/\p{L}+|\d+/gu) ?? [];
  const cursor = cursorAt(session, point);
  const matching = (count: number): Candidate[] =>
    advisor.rank(cursor, { limit: PAPERS_OFFERED, filter: words.slice(0, count).join(' ') });
  const exact = words.length ? matching(words.length) : [];
  const named = (exact.length || words.length <= 2 ? exact : matching(2))
    .filter((paper) => !near.some((entry) => entry.key === paper.key))
    .map((paper): QuickFix => {
      if (paper.key || !isValidKey(key)) return replace(paper);
      const title = `Add ${nameOf(paper.paper)} from your library as ${key}`;
      return { title, point, does: { kind: 'addEntry', id: paper.id, key } };
    });
  return [...near.map(replace), ...named];
}

function fillPlaceholder(session: Session, point: Point): QuickFix[] {
  const cursor = cursorAt(session, point);
  const passage = { ...cursor.passage, after: cursor.passage.after.replace(/^\s*\[\?\]/, '') };
  return viewOf(session, point.file)
    .advisor.rank({ ...cursor, passage }, { limit: PLACEHOLDER_PAPERS })
    .map(({ id, paper }) => ({ title: `Cite ${nameOf(paper)}`, point, does: { kind: 'cite', ids: [id] } }));
}

function cure(session: Session, found: Finding): QuickFix[] {
  const point = { file: found.file, offset: found.start };
  if (found.code === 'undefined-key') return fixUndefinedKey(session, point);
  if (found.code === 'placeholder') return fillPlaceholder(session, point);
  return found.fix ? [{ title: found.fix.title, point, does: found.fix.choice }] : [];
}

function relatedWork(session: Session, cursor: Cursor, showsDrafts: boolean): QuickFix[] {
  const point = { file: cursor.file, offset: cursor.offset };
  const place = sentencePlace(session, point);
  const english = isEnglish(session.workspace.manuscriptOf(point.file), place);
  return uncitedAt(session, place, PAPERS_OFFERED).map((candidate) => {
    const { id, paper } = candidate;
    if (!english)
      return {
        title: `Cite ${nameOf(paper)} (sentences are English only)`,
        point,
        does: { kind: 'cite', ids: [id] },
      };
    if (showsDrafts)
      return { title: `${INSERT_SENTENCE}: ${nameOf(paper)}`, point, does: { kind: 'chooseDraft', id } };
    const offer = bestSentence(session, place, candidate)!;
    const evidence = offer.evidence.slice(0, 1).map(({ source, text }) => ` (${source}: “${text}”)`);
    return {
      title: `${INSERT_SENTENCE}: ${offer.latex}${evidence.join('')}`,
      point: offer.point,
      does: offer.choice,
    };
  });
}

function curesIn(session: Session, range: Location, { cite }: Cursor): QuickFix[] {
  const manuscript = session.workspace.manuscriptOf(range.file);
  // Anywhere in a command with one key, that key is meant.
  const { start, end } =
    cite?.citation.keys.length === 1 && range.start === range.end ? cite.citation : range;
  return check(session.workspace, manuscript, session.recommender)
    .filter((found) => found.file === range.file && found.start <= end && found.end >= start)
    .slice(0, MOST_FINDINGS)
    .flatMap((found) => cure(session, found).map((fix) => ({ ...fix, cures: found })));
}

/** Cures for the findings in a range, or else related work. Unasked, that is offered only at a paragraph's end. */
export function quickFixes(
  session: Session,
  range: Location,
  { asked, marked, showsDrafts }: QuickFixOptions,
): QuickFix[] {
  const writing =
    asked || (showsDrafts && endsParagraph(session.workspace.textOf(range.file) ?? '', range.end));
  if (!writing && !marked) return [];
  const cursor = cursorAt(session, { file: range.file, offset: range.end });
  const cures = asked || marked ? curesIn(session, range, cursor) : [];
  return cures.length === 0 && cursor.inProse && writing ? relatedWork(session, cursor, showsDrafts) : cures;
}
