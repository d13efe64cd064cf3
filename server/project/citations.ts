import type { CiteFact } from '../latex/facts';
import { type Passage, passageAt, type Surroundings } from '../latex/passage';
import type { Citation, Section } from './manuscript';
import { surroundingsAt, type Walk } from './walk';

/** What each cite command last became, and under which surroundings. */
const made = new WeakMap<CiteFact, { citation: Citation; around: Surroundings }>();

const samePassage = (a: Passage, b: Passage): boolean =>
  a.before === b.before &&
  a.after === b.after &&
  a.previous === b.previous &&
  a.paragraph === b.paragraph &&
  a.heading === b.heading;

/** The citations of a walk. Each keeps the passage object that it had in `earlier` while the text is the same. */
export function citationsOf(
  cites: Walk['cites'],
  sections: Section[],
  earlier: readonly Citation[],
): Citation[] {
  return cites.map(({ fact, place }, index) => {
    const { file, shift } = place;
    const [section, around] = surroundingsAt(place, fact.start, sections);
    const last = made.get(fact);
    const unchanged =
      last && last.around.heading === around.heading && last.around.earlier === around.earlier;
    const start = fact.start + shift;
    if (unchanged && last.citation.start === start && last.citation.section === section) return last.citation;
    let passage = unchanged ? last.citation.passage : passageAt(fact.flow, fact.at, fact.width, around);
    if (!unchanged) {
      // An edit is in one place, so a citation keeps its distance from the first or from the last.
      const twins = [earlier[index], earlier[index + earlier.length - cites.length]];
      passage = twins.find((twin) => twin && samePassage(twin.passage, passage))?.passage ?? passage;
    }
    const keys = fact.keys
      .filter(({ key }) => key !== '*')
      .map((key) => ({ ...key, start: key.start + shift, end: key.end + shift }));
    const { command, form, postnote, unclosed } = fact;
    const citation = {
      file,
      start,
      end: fact.end + shift,
      command,
      form,
      keys,
      postnote,
      unclosed,
      passage,
      section,
    };
    made.set(fact, { citation, around });
    return citation;
  });
}
