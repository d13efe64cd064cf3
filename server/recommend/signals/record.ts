import { newestOf } from './recency';
import { evenly, type Inquiry, type Signal, type Signals } from './signal';

/** Words by which a sentence asks for a kind of work, and a title or type shows itself to be one. */
const REVIEW = /\b(review|survey|overview|introduction|textbook|handbook|tutorial)/i;
const TOOL =
  /\b(software|package|librar|tool|code|implement|data ?(set|base)|corpus|benchmark|catalog|online|misc)/i;

/** "smith2020deep" and "lee1999graph" have one shape: entries that were gathered together tend to. */
function keyShape(key: string): string {
  return key
    .replace(/\p{Ll}+/gu, 'a')
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/\d/g, '9');
}

/** The weighted share of some papers that have the same value as a slot. Zero is an unknown value. */
function shareAlike(papers: ReadonlyMap<number, number>, valueOf: (slot: number) => string | number): Signal {
  const shares = new Map<string | number, number>();
  const total = [...papers.values()].reduce((a, b) => a + b, 1);
  papers.forEach((weight, slot) =>
    shares.set(valueOf(slot), (shares.get(valueOf(slot)) ?? 0) + weight / total),
  );
  shares.delete(0);
  return shares.size ? (slot) => Math.sqrt(shares.get(valueOf(slot)) ?? 0) : () => 0;
}

/** A paper's year, venue and key, beside those of the manuscript and of the papers cited around the place. */
export function recordSignals({ catalogue, draft, cited, recent, neighbours, wording }: Inquiry): Signals {
  const { bib, bibSize, shelf } = catalogue;
  const { shapes, newest } = catalogue.remember('record', () => ({
    shapes: bib.map(({ key }) => keyShape(key)),
    newest: newestOf(shelf.years),
  }));
  // A .bib is kept up to date while a \date often is not.
  const now = Math.max(newest, draft.paper.year ?? 0) || new Date().getFullYear();
  const age = (slot: number): number => now - (catalogue.year(slot) || now - 10);
  const eraOf =
    (papers: ReadonlyMap<number, number>): Signal =>
    (slot) => {
      let [sum, total] = [0, 0.01];
      papers.forEach((weight, other) => {
        sum += weight * Math.exp(-Math.abs(age(slot) - age(other)) / 5);
        total += weight;
      });
      return sum / total;
    };
  const venue = (slot: number): number => catalogue.column(slot, ({ venues }, at) => venues[at]);
  const shape = (slot: number): string | number => shapes[slot] ?? 0;
  const around = new Map([...recent, ...neighbours.map((slot) => [slot, 3] as const)]);
  const all = evenly(cited);
  const [asksReview, asksTool] = [REVIEW, TOOL].map((cue) => cue.test(wording.text));
  const last = neighbours.at(-1);
  const values: Record<string, Signal> = {
    age: (slot) => Math.log1p(Math.max(0, age(slot))) / 2,
    // Only a manuscript that states its year rules out later work: an old .bib is a reason to suggest it.
    later: (slot) => Number(slot >= bibSize && draft.paper.year !== undefined && age(slot) < 0),
    sameYear: (slot) => Number(age(slot) <= 0),
    undated: (slot) => Number(!catalogue.year(slot)),
    eraOfRecent: eraOf(recent),
    eraOfNeighbours: eraOf(evenly(neighbours)),
    afterLastNeighbour: (slot) => (last === undefined ? 0 : Math.sign(age(last) - age(slot))),
    venueAround: shareAlike(around, venue),
    venueOfReferences: shareAlike(all, venue),
    keyShapeAround: shareAlike(around, shape),
    keyShapeOfReferences: shareAlike(all, shape),
    book: (slot) => Number(bib[slot]?.paper.type === 'book'),
    web: (slot) => Number(/^(misc|online|software|manual|electronic)$/.test(bib[slot]?.paper.type ?? '')),
    typeAround: shareAlike(around, (slot) => bib[slot]?.paper.type ?? 0),
    authorCount: (slot) => Math.log1p(catalogue.column(slot, ({ fields }, at) => fields.people.lengths[at])),
    reviewAsked: (slot) => Number(asksReview && REVIEW.test(catalogue.paper(slot).title)),
    toolAsked: (slot) =>
      Number(asksTool && TOOL.test(`${catalogue.paper(slot).title} ${bib[slot]?.paper.type}`)),
    inBib: (slot) => Number(slot < bibSize),
  };
  return { values, leads: [] };
}
