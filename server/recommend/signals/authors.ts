import type { Catalogue } from '../catalogue';
import type { Sheet } from '../sheets';
import { personTerms } from '../index/names';
import type { Terms } from '../index/words';
import { bestSlots } from '../pool';
import { votesOf } from './graph';
import { evenly, type Inquiry, type Signals } from './signal';

const MOST_OWN_PAPERS = 40;
const MOST_REFERENCES = 200;

function byAuthorsOf(catalogue: Catalogue, papers: ReadonlyMap<number, number>): Sheet {
  const people: Terms = new Map();
  papers.forEach((weight, slot) => {
    personTerms(catalogue.paper(slot).authors).forEach((share, person) =>
      people.set(person, (people.get(person) ?? 0) + weight * share),
    );
  });
  return catalogue.matches('people', people);
}

/** People cite their own work, what they cited before, and more work by those whom they cite. */
export function authorSignals(inquiry: Inquiry): Signals {
  const { catalogue, draft } = inquiry;
  const whole = catalogue.remember(`authors ${inquiry.state}`, () => {
    const ownWork = catalogue.matches('people', personTerms(draft.paper.authors));
    const inLibrary = ownWork.subarray(catalogue.bibSize);
    const earlier = bestSlots(
      inLibrary,
      MOST_OWN_PAPERS,
      (number) => catalogue.library.references(number).length > 0,
    );
    return {
      ownWork,
      favourite: votesOf(inquiry, new Map(earlier.map((number) => [number, inLibrary[number]]))),
      byCitedAuthors: byAuthorsOf(catalogue, evenly(inquiry.cited.slice(-MOST_REFERENCES))),
    };
  });
  const values = {
    ...whole,
    byRecentAuthors: byAuthorsOf(catalogue, inquiry.recent),
    byNeighbourAuthors: byAuthorsOf(catalogue, evenly(inquiry.neighbours)),
  };
  return {
    values,
    leads: [
      whole.ownWork,
      whole.favourite,
      inquiry.neighbours.length ? values.byNeighbourAuthors : whole.byCitedAuthors,
    ],
  };
}
