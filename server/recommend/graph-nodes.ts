// Papers and manuscripts as the networks take them.
import type { Corpus, GraphNode, PaperText } from '../../model/types';
import { stableId } from '../library/identity';
import type { Paper } from '../paper';
import type { Catalogue } from './catalogue';
import type { LibraryIndex } from './index/library-index';
import type { Inquiry } from './signals/signal';
import { sentenceOf } from './wording';

const NEIGHBOURS = 16;
export const CONTEXTS = 16;
const texts = new WeakMap<Paper, PaperText>();

export function textOf(paper: Paper): PaperText {
  let text = texts.get(paper);
  if (!text)
    texts.set(
      paper,
      (text = { id: stableId(paper), title: paper.title, authors: paper.authors, abstract: paper.abstract }),
    );
  return text;
}

/** At most `count` items from all over a list, in an order in which any first few are spread too. */
function spread(items: Int32Array, count: number): number[] {
  const GOLDEN = 0.618;
  const picks = Array.from(
    { length: 2 * count },
    (_, i) => items[Math.floor((((i + 1) * GOLDEN) % 1) * items.length)],
  );
  return items.length <= count ? [...items] : [...new Set(picks)].slice(0, count);
}

/** The same for every manuscript, so that its code can be kept: one that is in the library meets its own sentences here. */
export function citedNode(catalogue: Catalogue, slot: number): GraphNode {
  const { library } = catalogue;
  const number = catalogue.numberOf(slot);
  const own = textOf(catalogue.paper(slot));
  if (number === undefined) return { ...own, references: [], citers: [], contexts: [] };
  const neighbours = (numbers: Int32Array): PaperText[] =>
    spread(numbers, NEIGHBOURS).map((other) => textOf(library.paper(other)));
  const contexts = spread(
    library.edgesTo(number).filter((edge) => library.hasSentence(edge)),
    CONTEXTS,
  ).map((edge) => library.sentence(edge));
  return {
    ...own,
    references: neighbours(library.references(number)),
    citers: neighbours(library.citers(number)),
    citations: library.citers(number).length,
    contexts,
  };
}

/** The manuscript with the references and citing sentences nearest the place first. */
export function citingNode({ catalogue, draft, place, state, cited, recent }: Inquiry): GraphNode {
  const earlier = draft.mentions.slice(0, place?.mentionsBefore).flatMap(({ passage }) => passage ?? []);
  const contexts = earlier
    .slice(-CONTEXTS)
    .reverse()
    .map((passage) => sentenceOf(passage));
  const references = [...new Set([...recent.keys(), ...cited.toReversed()])].slice(0, 2 * NEIGHBOURS);
  return catalogue.remember(`node ${state} ${references} ${contexts}`, () => ({
    ...textOf(draft.paper),
    references: references.map((slot) => textOf(catalogue.paper(slot))),
    citers: [],
    contexts,
  }));
}

export function corpusOf(library: LibraryIndex): Corpus {
  const { citing, cited, drafts } = library.data;
  return {
    paperCount: library.size,
    citing,
    cited,
    paper: (number) => textOf(library.paper(number)),
    sentence: (edge) => library.sentence(edge),
    isDraft: (number) => drafts[number] === 1,
  };
}
