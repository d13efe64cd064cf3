// What a hover and the details of a completion say, as blocks of plain text.
import { CITE } from '../../model/text/markers';
import { isThin } from '../compose/draft';
import { type Paper, RETRACTED_TITLE, spokenName } from '../paper';
import type { Manuscript } from '../project/manuscript';
import type { Candidate, CitingSentence } from '../recommend/advisor';
import { byline } from '../wording';
import { candidateOf } from './choices';
import { authorYear, linkTo, readable, shorten } from './describe';
import { bestSentence } from './drafts';
import { keyAt } from './keys';
import { cursorAt, type Location, type Point, type Session, viewOf } from './session';

export type Block =
  { kind: 'heading' | 'text' | 'link'; text: string } | { kind: 'quote'; text: string; source: string };

const FETCH_ABSTRACTS = 'Only its title is known. For better drafts, fetch abstracts for your .bib.';
const MOST_AUTHORS = 8;
const MOST_QUOTES = 3;
const LONGEST_ABSTRACT = 900;
const LONGEST_QUOTE = 320;

function aboutPaper(paper: Paper): Block[] {
  const named = paper.authors.filter((author) => author !== 'others').slice(0, MOST_AUTHORS);
  const authors = named.map(spokenName).join(', ');
  const others = named.length < paper.authors.length ? ' et al.' : '';
  const blocks: Block[] = [
    {
      kind: 'heading',
      text: `${paper.retracted ? 'RETRACTED: ' : ''}${paper.title.replace(RETRACTED_TITLE, '')}`,
    },
    { kind: 'text', text: byline(authors + others, paper.venue, paper.year) },
    { kind: 'link', text: linkTo(paper) ?? '' },
  ];
  return blocks.filter(({ text }) => text);
}

function abstractOf({ abstract }: Paper): Block[] {
  return abstract ? [{ kind: 'text', text: shorten(abstract, LONGEST_ABSTRACT) }] : [];
}

function quotes(heading: string, all: { text: string; source: (string | undefined)[] }[]): Block[] {
  if (!all.length) return [];
  return [
    { kind: 'heading', text: heading },
    ...all.slice(0, MOST_QUOTES).map(({ text, source }): Block => ({
      kind: 'quote',
      text: shorten(readable(text), LONGEST_QUOTE),
      source: source.filter(Boolean).join(', '),
    })),
  ];
}

/** The manuscript's sentences about a paper, but for the one at `point`, which the author has in sight. */
function writtenHere(
  { citations, entries, sections }: Manuscript,
  { key }: Candidate,
  point: Point,
): Block[] {
  const entry = entries.get(key!);
  const elsewhere = citations.filter(
    ({ file, start, end, keys, form }) =>
      form !== 'silent' &&
      keys.some((cited) => entries.get(cited.key) === entry) &&
      !(file === point.file && start <= point.offset && point.offset <= end),
  );
  const sentences = elsewhere.map(({ passage, section, postnote }) => ({
    text: passage.before + CITE + passage.after,
    source: [sections[section]?.title, postnote],
  }));
  const more = elsewhere.length > MOST_QUOTES ? ` (${MOST_QUOTES} of ${elsewhere.length})` : '';
  return quotes(`In this manuscript${more}`, sentences);
}

function writtenElsewhere(sentences: CitingSentence[]): Block[] {
  const by = (own: boolean): Parameters<typeof quotes>[1] =>
    sentences
      .filter((sentence) => sentence.own === own)
      .map(({ text, citing, postnote }) => ({
        text,
        source: [(!own && authorYear(citing)) || citing.title, postnote],
      }));
  return [...quotes('In your earlier manuscripts', by(true)), ...quotes('How others cite it', by(false))];
}

export function hover(session: Session, point: Point): { location: Location; blocks: Block[] } | undefined {
  const use = keyAt(session.workspace.manuscriptOf(point.file), point);
  if (!use) return undefined;
  const { manuscript, advisor } = viewOf(session, point.file);
  const candidate = advisor.byKey(use.key);
  if (!candidate) return undefined;
  const { paper, sentences } = advisor.evidence(candidate);
  const written = [...writtenHere(manuscript, candidate, point), ...writtenElsewhere(sentences)];
  return { location: use, blocks: [...aboutPaper(paper), ...written, ...abstractOf(paper)] };
}

/** The paper, and a sentence that could cite it. */
export function completionDetails(session: Session, point: Point, id: string): Block[] {
  const { advisor } = viewOf(session, point.file);
  const candidate = candidateOf(advisor, id);
  const sentence = bestSentence(session, cursorAt(session, point), candidate, { fresh: true });
  const fresh: Block[] = candidate.key
    ? []
    : [{ kind: 'text', text: 'Its entry will be added to your .bib.' }];
  const drafted: Block[] = sentence
    ? [{ kind: 'quote', text: sentence.latex, source: `a draft, ${sentence.origin}` }]
    : [];
  const thin: Block[] =
    sentence && isThin(advisor.evidence(candidate)) ? [{ kind: 'text', text: FETCH_ABSTRACTS }] : [];
  return [...aboutPaper(candidate.paper), ...fresh, ...drafted, ...thin, ...abstractOf(candidate.paper)];
}
