import { yearsBehind } from './recency';
import type { Inquiry, Signal } from './signal';
import { topicOf } from './topic';

const MOST_COMPARED = 50;

/** How much, how lately and by whom each paper is cited, whatever the manuscript's references are. */
export function standingSignals(inquiry: Inquiry): Record<string, Signal> {
  const { catalogue, draft } = inquiry;
  const { library, bibSize } = catalogue;
  const behind = yearsBehind(inquiry);
  const { likenesses } = topicOf(inquiry);
  const ofCiters =
    (measure: (citers: Int32Array, number: number, slot: number) => number): Signal =>
    (slot) => {
      const number = catalogue.numberOf(slot);
      if (number === undefined) return 0;
      const all = library.citers(number);
      const isOwn = draft.self !== undefined && all.includes(draft.self);
      return measure(isOwn ? all.filter((citer) => citer !== draft.self) : all, number, slot);
    };
  const citersWithin = (years: number): Signal =>
    ofCiters(
      (citers) => Math.log1p(citers.reduce((sum, citer) => sum + Number(behind(citer) < years), 0)) / 2,
    );
  return {
    citers: ofCiters(({ length }) => Math.log1p(length) / 2),
    recentCiters: citersWithin(2),
    latestCiters: citersWithin(1),
    newlyCited: ofCiters((citers) =>
      citers.length ? 1 / (1 + citers.reduce((most, citer) => Math.max(most, behind(citer)), 0)) : 0,
    ),
    citersLikeTopic: ofCiters(
      (citers) =>
        2 *
        citers
          .subarray(-MOST_COMPARED)
          .reduce((most, citer) => Math.max(most, likenesses[bibSize + citer]), 0),
    ),
    mentionsPerCiter: ofCiters(({ length }, number) => {
      const edges = library.edgesTo(number);
      const isOwnToo = length < library.citers(number).length;
      const others = isOwnToo ? edges.filter((edge) => library.data.citing[edge] !== draft.self) : edges;
      return Math.log((others.length + 1) / (length + 1));
    }),
    // Nothing is known of such a paper's standing, which is not the same as knowing it to be low.
    uncited: ofCiters(({ length }, _, slot) => Number(length === 0 && slot >= bibSize)),
    hasReferences: ofCiters((_, number) => Number(library.references(number).length > 0)),
  };
}
