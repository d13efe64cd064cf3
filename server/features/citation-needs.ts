import { isIgnored } from '../project/ignore';
import type { Suggestion } from '../recommend/advisor';
import { readable } from './describe';
import { cursorAt, type Location, type Session, viewOf } from './session';

export interface CitationNeed extends Location {
  sentence: string;
  /** Where the citation would go: before the full stop. */
  offset: number;
  candidates: Suggestion[];
}

const LIKELY = 0.5;
/** Only the likeliest are listed, since a list of every other sentence helps nobody. */
const MOST_LISTED = 25;
const CANDIDATES = 3;
const FEWEST_WORDS = 6;

/** The sentences of a file that cite nothing and probably should, in order. */
export function citationNeeds(session: Session, file: string): CitationNeed[] {
  const { manuscript, advisor } = viewOf(session, file);
  const text = manuscript.files.get(file) ?? '';
  // What comes before the first heading is the abstract, which cites nothing by custom.
  const inBody = (section: number): boolean => section >= 0 || manuscript.sections.length === 0;
  return session.workspace
    .sentencesOf(file)
    .filter(
      ({ cites, section, text: prose }) =>
        !cites && inBody(section) && prose.split(' ').length >= FEWEST_WORDS,
    )
    .filter(({ start, end }) => !isIgnored(text, start) && !isIgnored(text, end))
    .map((sentence) => ({ ...sentence, need: advisor.citationNeed(sentence.text) }))
    .filter(({ need }) => need >= LIKELY)
    .sort((a, b) => b.need - a.need)
    .slice(0, MOST_LISTED)
    .sort((a, b) => a.start - b.start)
    .map(({ start, end, text: prose }) => {
      const offset = /[.!?]/.test(text[end - 1]) ? end - 1 : end;
      const candidates = advisor.rank(cursorAt(session, { file, offset }), { limit: CANDIDATES });
      return { file, start, end, offset, sentence: readable(prose), candidates };
    });
}
