import type { Sheet } from '../sheets';
import { bestSlots } from '../pool';
import { evenly, type Inquiry, type Signals } from './signal';
import { topicOf } from './topic';

/** A classic is cited by thousands; its latest citers speak for it. */
const MOST_CITERS = 300;
const MOST_EDGES = 200;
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

/** What others cite in the same sentence as these papers, or a sentence or two away. */
function citedBeside(inquiry: Inquiry, slots: ReadonlyMap<number, number>): Sheet {
  const { library } = inquiry.catalogue;
  const { citing, cited, sentenceIds } = library.data;
  return inquiry.catalogue.librarySheet((scores) => {
    for (const [number, weight] of libraryNumbers(inquiry, slots)) {
      const edges = library.edgesTo(number).subarray(-MOST_EDGES);
      for (const edge of edges) {
        if (citing[edge] === inquiry.draft.self || sentenceIds[edge] === 0) continue;
        for (
          let other = Math.max(0, edge - NEARBY_EDGES);
          other <= edge + NEARBY_EDGES && other < citing.length;
          other++
        ) {
          if (citing[other] !== citing[edge] || cited[other] === number) continue;
          const closeness = sentenceIds[other] === sentenceIds[edge] ? 1 : 0.5 / Math.abs(other - edge);
          scores[cited[other]] += (2 * weight * closeness) / Math.sqrt(edges.length);
        }
      }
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
  const best = bestSlots(likenesses, SIMILAR_MANUSCRIPTS, (number) => starts[number + 1] > starts[number]);
  return new Map(
    best.map((number) => [
      number,
      Math.exp(10 * (likenesses[number] - likenesses[best[0]])) * likenesses[best[0]],
    ]),
  );
}

/** The citation graph around the manuscript's references. */
export function graphSignals(inquiry: Inquiry): Signals {
  const { catalogue, recent, draft } = inquiry;
  const whole = catalogue.remember(`graph ${inquiry.state}`, () => {
    const references = evenly(inquiry.cited);
    const sharers = sharersOf(inquiry, references);
    return {
      citedTogether: votesOf(inquiry, sharers),
      citedByCloseSharers: votesOf(
        inquiry,
        new Map([...sharers].map(([citer, weight]) => [citer, weight ** 3])),
      ),
      citedBeside: citedBeside(inquiry, references),
      citedByReferences: linkedTo(inquiry, references, 'references'),
      citesReferences: linkedTo(inquiry, references, 'citers'),
      citedBySimilar: votesOf(inquiry, similarManuscripts(inquiry)),
    };
  });
  const citers = (slot: number): number[] => {
    const number = catalogue.numberOf(slot);
    return number === undefined
      ? []
      : [...catalogue.library.citers(number)].filter((citer) => citer !== draft.self);
  };
  const { years } = catalogue.library.data.shelf;
  const lately = (draft.paper.year ?? new Date().getFullYear()) - 2;
  const values = {
    ...whole,
    citedWithRecent: votesOf(inquiry, sharersOf(inquiry, recent)),
    citedBesideRecent: citedBeside(inquiry, recent),
    citedBesideNeighbours: citedBeside(inquiry, evenly(inquiry.neighbours)),
    citers: (slot: number) => Math.log1p(citers(slot).length) / 2,
    recentCiters: (slot: number) =>
      Math.log1p(citers(slot).filter((citer) => years[citer] >= lately).length) / 2,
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
