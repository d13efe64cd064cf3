import { type Bags, invert, NO_ROW, range } from '../runtime/bags';
import type { Corpus, GraphNode, PaperText } from '../types';
import type { Random } from './random';

/** How much of a node to show. */
export interface View {
  references: number;
  citers: number;
  contexts: number;
  /** The papers at the other end of the edges that are hidden, with all that those edges say. */
  hidden?: ReadonlySet<number>;
}

const bag = ({ offsets, ids }: Bags, row: number): Int32Array => ids.subarray(offsets[row], offsets[row + 1]);

/** The edges of a corpus that may be trained on, by paper. It reads a paper or a sentence only when asked for it. */
export class CitationGraph {
  readonly edges: Int32Array;
  /** The papers whose references are left out. */
  readonly heldOut: ReadonlySet<number>;
  private readonly outgoing: Bags;
  private readonly incoming: Bags;
  private readonly referenceLists: Bags;
  private readonly citerLists: Bags;
  private readonly papers: PaperText[];
  private readonly sentences: string[];

  constructor(
    readonly corpus: Corpus,
    isHeldOut: (paperId: string) => boolean = () => false,
  ) {
    const { citing, cited, paperCount } = corpus;
    this.papers = new Array(paperCount);
    this.sentences = new Array(citing.length);
    // A draft may be all that an author has, so the caller holds out some of its sentences instead.
    const heldOut = new Set(
      [...new Set(citing)].filter((paper) => !corpus.isDraft(paper) && isHeldOut(this.paper(paper).id)),
    );
    this.heldOut = heldOut;
    const kept = (ends: Int32Array): Int32Array =>
      ends.map((paper, edge) => (heldOut.has(citing[edge]) ? NO_ROW : paper));
    this.edges = range(citing.length).filter((edge) => !heldOut.has(citing[edge]));
    this.outgoing = invert(kept(citing), paperCount);
    this.incoming = invert(kept(cited), paperCount);
    this.referenceLists = otherEnds(this.outgoing, cited);
    this.citerLists = otherEnds(this.incoming, citing);
  }

  paper(number: number): PaperText {
    return (this.papers[number] ??= this.corpus.paper(number));
  }

  sentence(edge: number): string {
    return (this.sentences[edge] ??= this.corpus.sentence(edge));
  }

  references(paper: number): Int32Array {
    return bag(this.referenceLists, paper);
  }

  citers(paper: number): Int32Array {
    return bag(this.citerLists, paper);
  }

  /** A paper with a random sample of its surroundings, as the one that cites or the one that is cited. */
  node(paper: number, role: 'citing' | 'cited', view: View, random: Random): GraphNode {
    const isShown = (other: number): boolean => !view.hidden?.has(other);
    const neighbours = (all: Int32Array, count: number): PaperText[] =>
      random.sample(all, count, isShown).map((other) => this.paper(other));
    const [edges, ends] =
      role === 'citing' ? [this.outgoing, this.corpus.cited] : [this.incoming, this.corpus.citing];
    const said = random.sample(
      bag(edges, paper),
      view.contexts,
      (edge) => isShown(ends[edge]) && this.sentence(edge) !== '',
    );
    const { id, title, authors, abstract } = this.paper(paper);
    const citers = this.citers(paper);
    return {
      id,
      title,
      authors,
      abstract,
      references: neighbours(this.references(paper), view.references),
      citers: neighbours(citers, view.citers),
      citations: citers.length - [...(view.hidden ?? [])].filter((other) => citers.includes(other)).length,
      contexts: said.map((edge) => this.sentence(edge)),
    };
  }
}

/** For each paper, the distinct papers at the other end of its edges. */
function otherEnds(edges: Bags, ends: Int32Array): Bags {
  const offsets = new Int32Array(edges.offsets.length);
  const ids = new Int32Array(edges.ids.length);
  const lastSeenWith = new Int32Array(offsets.length).fill(NO_ROW);
  for (let paper = 0, end = 0; paper + 1 < offsets.length; offsets[++paper] = end)
    for (let entry = edges.offsets[paper]; entry < edges.offsets[paper + 1]; entry++) {
      const other = ends[edges.ids[entry]];
      if (lastSeenWith[other] !== paper) [ids[end++], lastSeenWith[other]] = [other, paper];
    }
  return { offsets, ids };
}
