import type { CiteFact } from '../latex/facts';
import { type Passage, passageAt } from '../latex/passage';
import type { Citation } from './manuscript';
import type { Place } from './tex-file';
import { surroundingsAt, type Walk } from './walk';

const samePassage = (a: Passage, b: Passage): boolean =>
  a.before === b.before &&
  a.after === b.after &&
  a.previous === b.previous &&
  a.paragraph === b.paragraph &&
  a.heading === b.heading;

function citationOf(fact: CiteFact, { file, shift }: Place, section: number, passage: Passage): Citation {
  const keys = fact.keys
    .filter(({ key }) => key !== '*')
    .map(({ key, start, end, indirect }) => ({ key, start: start + shift, end: end + shift, indirect }));
  const { command, form, postnote, unclosed } = fact;
  return {
    file,
    start: fact.start + shift,
    end: fact.end + shift,
    command,
    form,
    keys,
    postnote,
    unclosed,
    passage,
    section,
  };
}

/** The citations of a walk. Each keeps the passage object that it had in `earlier` while the text is the same. */
export function citationsOf(walk: Walk, earlier: readonly Citation[]): Citation[] {
  const { citing, citationCount, sections } = walk;
  const inPlace = (place: Place): Citation[] => {
    const heading = sections[place.sections - 1]?.title;
    const last = place.made;
    const sameProse = last && last.heading === heading && last.earlier === place.earlier;
    if (sameProse && last.shift === place.shift && last.sections === place.sections) return last.citations;
    const citations = place.block.cites.map((fact, position) => {
      const [section, around] = surroundingsAt(place, fact.start, sections);
      if (sameProse) return citationOf(fact, place, section, last.citations[position].passage);
      const passage = passageAt(fact.flow, fact.at, fact.width, around);
      // An edit is in one place, so a citation keeps its distance from the first or from the last.
      const index = place.citations + position;
      const twins = [earlier[index], earlier[index + earlier.length - citationCount]];
      const twin = twins.find((citation) => citation && samePassage(citation.passage, passage));
      return citationOf(fact, place, section, twin?.passage ?? passage);
    });
    place.made = {
      shift: place.shift,
      earlier: place.earlier,
      sections: place.sections,
      heading,
      citations,
    };
    return citations;
  };
  const all = new Array<Citation>(citationCount);
  for (const run of citing) {
    const heading = sections[run.sections - 1]?.title;
    if (!run.made || run.made.heading !== heading)
      run.made = { heading, citations: run.citing.flatMap(inPlace) };
    const { citations } = run.made;
    for (let i = 0; i < citations.length; i++) all[run.citations + i] = citations[i];
  }
  return all;
}
