import type { LibraryIndex } from '../index/library-index';
import type { Sheet } from '../sheets';
import { bestSlots } from '../pool';
import { yearsBehind } from './recency';
import { evenly, type Inquiry, type Signals } from './signal';
import { standingSignals } from './standing';
import { topicOf } from './topic';

/** A classic is cited by thousands; its latest citers speak for it. */
const MOST_CITERS = 300;
const MOST_EDGES = 200;
const MOST_COUPLED = 100;
const NEARBY_EDGES = 5;
const SIMILAR_MANUSCRIPTS = 60;

function libraryNumbers({ catalogue }: Inquiry, slots: ReadonlyMap<number, number>): [number, number][] {
  return [...slots].flatMap(([slot, weight]) => {
    const number = catalogue.numberOf(slot);
    return number === undefined ? [] : [[number, weight]];
  });
}

/** Each citing paper votes for its references; a long reference list spreads its vote. */
export function votesOf({ catalogue, draft }: Inquiry, voters: ReadonlyMap<number, number>): Sheet {
  return catalogue.librarySheet((scores) => {
    voters.forEach((weight, voter) => {
      const references = catalogue.library.references(voter);
      const vote = (5 * weight) / Math.sqrt(references.length + 5);
      if (voter !== draft.self) for (const paper of references) scores[paper] += vote;
    });
  });
}

/** The library's papers that cite any of these, by how many and how rare (Adamic and Adar's weights). */
function sharersOf(inquiry: Inquiry, slots: ReadonlyMap<number, number>): Map<number, number> {
  const sharers = new Map<number, number>();
  for (const [number, weight] of libraryNumbers(inquiry, slots)) {
    const citers = inquiry.catalogue.library.citers(number).subarray(-MOST_CITERS);
    for (const citer of citers)
      sharers.set(citer, (sharers.get(citer) ?? 0) + weight / Math.sqrt(citers.length + 1));
  }
  return sharers;
}

/** Visits the citations of other papers in the same sentence as an edge, or a sentence or two away. */
export function forEdgesBeside(
  { data: { citing, cited, sentenceIds } }: LibraryIndex,
  edge: number,
  visit: (other: number, closeness: number) => void,
): void {
  const end = Math.min(edge + NEARBY_EDGES + 1, citing.length);
  for (let other = Math.max(0, edge - NEARBY_EDGES); other < end; other++)
    if (citing[other] === citing[edge] && cited[other] !== cited[edge])
      visit(other, sentenceIds[other] === sentenceIds[edge] ? 1 : 0.5 / Math.abs(other - edge));
}

/** What others cite beside these papers. */
function citedBeside(inquiry: Inquiry, slots: ReadonlyMap<number, number>): Sheet {
  const { library } = inquiry.catalogue;
  const { citing, cited } = library.data;
  return inquiry.catalogue.librarySheet((scores) => {
    for (const [number, weight] of libraryNumbers(inquiry, slots)) {
      const edges = library.edgesTo(number).subarray(-MOST_EDGES);
      const share = (2 * weight) / Math.sqrt(edges.length);
      const add = (other: number, closeness: number): number => (scores[cited[other]] += share * closeness);
      for (const edge of edges)
        if (citing[edge] !== inquiry.draft.self && library.hasSentence(edge))
          forEdgesBeside(library, edge, add);
    }
  });
}

/** The papers that cite what these cite, by how many and how rare. */
function coupledWith(inquiry: Inquiry, slots: ReadonlyMap<number, number>): Sheet {
  const { catalogue } = inquiry;
  const { library } = catalogue;
  const shared = new Set(
    libraryNumbers(inquiry, slots).flatMap(([number]) => [...library.references(number)]),
  );
  return catalogue.librarySheet((scores) => {
    for (const reference of shared) {
      const citers = library.citers(reference);
      if (citers.length < MOST_COUPLED) for (const citer of citers) scores[citer] += citers.length ** -0.5;
    }
  });
}

function linkedTo(
  inquiry: Inquiry,
  slots: ReadonlyMap<number, number>,
  side: 'references' | 'citers',
): Sheet {
  const { catalogue } = inquiry;
  return catalogue.librarySheet((scores) => {
    for (const [number, weight] of libraryNumbers(inquiry, slots))
      for (const paper of catalogue.library[side](number)) scores[paper] += weight;
  });
}

function similarManuscripts(inquiry: Inquiry): Map<number, number> {
  const { library, bibSize } = inquiry.catalogue;
  const likenesses = topicOf(inquiry).likenesses.subarray(bibSize);
  const { starts } = library.data.references;
  const best = bestSlots(
    likenesses,
    SIMILAR_MANUSCRIPTS,
    (number) => number !== inquiry.draft.self && starts[number + 1] > starts[number],
  );
  return new Map(
    best.map((number) => [
      number,
      Math.exp(10 * (likenesses[number] - likenesses[best[0]])) * likenesses[best[0]],
    ]),
  );
}

/** The citation graph around the manuscript's references. */
export function graphSignals(inquiry: Inquiry): Signals {
  const { catalogue, recent } = inquiry;
  const whole = catalogue.remember(`graph ${inquiry.state}`, () => {
    const references = evenly(inquiry.cited);
    const sharers = sharersOf(inquiry, references);
    const behind = yearsBehind(inquiry);
    const votesBy = (worth: (weight: number, citer: number) => number): Sheet =>
      votesOf(inquiry, new Map([...sharers].map(([citer, weight]) => [citer, worth(weight, citer)])));
    return {
      citedTogether: votesOf(inquiry, sharers),
      citedByCloseSharers: votesBy((weight) => weight ** 3),
      citedTogetherLately: votesBy((weight, citer) => weight * 0.4 ** behind(citer)),
      coupled: coupledWith(inquiry, references),
      citedBeside: citedBeside(inquiry, references),
      citedByReferences: linkedTo(inquiry, references, 'references'),
      citesReferences: linkedTo(inquiry, references, 'citers'),
      citedBySimilar: votesOf(inquiry, similarManuscripts(inquiry)),
    };
  });
  const values = {
    ...whole,
    citedWithRecent: votesOf(inquiry, sharersOf(inquiry, recent)),
    citedBesideRecent: citedBeside(inquiry, recent),
    citedBesideNeighbours: citedBeside(inquiry, evenly(inquiry.neighbours)),
    ...standingSignals(inquiry),
  };
  const leads = inquiry.place
    ? [
        whole.citedTogether,
        whole.citedBySimilar,
        inquiry.neighbours.length ? values.citedBesideNeighbours : values.citedBesideRecent,
      ]
    : Object.values(whole);
  return { values, leads };
}
