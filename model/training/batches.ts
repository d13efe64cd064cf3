// Turns edges into the questions that the networks are trained on. No node of a batch shows the edge that it is
// asked about, nor any sentence of the paper that asks.
import type { Pair } from '../autocite/autocite';
import type { LinkLabels } from '../autocite/link';
import { CITE, withoutTarget } from '../text/markers';
import type { GraphNode, LinkQuery } from '../types';
import type { CitationGraph, View } from './citation-graph';
import type { Random } from './random';

/** Nodes that are encoded together. Query `i` cites paper `answers[i]`; any further queries are only negatives. */
export interface Batch {
  queries: LinkQuery[];
  papers: GraphNode[];
  answers: number[];
  labels?: LinkLabels;
  targets: (Pair & { words: string[] })[];
}

/** How often a question is posed in each of the ways that an author meets it. */
const SHARES = {
  noSentence: 0.3,
  cutAtCitation: 0.3,
  before: 0.7,
  titleAlone: 0.12,
  newManuscript: 0.1,
  noAbstract: 0.15,
  citers: 0.5,
};
/** Enough to learn from; more are read in use. */
const SAMPLED = { contexts: 8, written: 6, references: 12, neighbours: 6 };

const alone = ({ id, title, authors }: GraphNode): GraphNode => ({
  id,
  title,
  authors,
  references: [],
  citers: [],
  contexts: [],
});

export class Batches {
  constructor(
    private readonly graph: CitationGraph,
    private readonly random: Random,
  ) {}

  /** A corpus lacks the sentence before an edge's own, so the last citing sentence stands in for it. */
  private sentenceBefore(edge: number): string | undefined {
    const { graph } = this;
    const { citing, cited } = graph.corpus;
    const said = (other: number): string => withoutTarget(graph.sentence(other));
    const earlier = [1, 2, 3, 4, 5, 6]
      .map((back) => edge - back)
      .filter((other) => citing[other] === citing[edge]);
    const text = earlier.map(said).find((other) => other !== said(edge));
    const givesAway = earlier.some((other) => cited[other] === cited[edge] && said(other) === text);
    return givesAway ? undefined : text;
  }

  private query(edge: number, task: 'sentence' | 'manuscript' | 'writing'): LinkQuery {
    const { graph, random } = this;
    const { citing, cited } = graph.corpus;
    const isNew = task !== 'manuscript' && random.chance(SHARES.newManuscript);
    // The decoder makes little use of the manuscript, so it is shown less.
    const scale = task === 'writing' ? 1 / 3 : 1;
    const view: View = {
      references: isNew ? random.below(2) : SAMPLED.references * scale,
      citers: task === 'manuscript' && random.chance(SHARES.citers) ? SAMPLED.neighbours : 0,
      contexts: isNew ? 0 : SAMPLED.written * scale,
      hidden: new Set([cited[edge]]),
    };
    const manuscript = graph.node(citing[edge], 'citing', view, random);
    manuscript.citations = manuscript.citers.length;
    if (random.chance(SHARES.noAbstract)) manuscript.abstract = undefined;
    if (task === 'manuscript') return { manuscript };
    // A sentence that cites three papers sits on three edges.
    const text = graph.sentence(edge);
    const own = withoutTarget(text);
    manuscript.contexts = manuscript.contexts.filter(
      (other) => other.length !== text.length || withoutTarget(other) !== own,
    );
    const before = random.chance(SHARES.before) ? this.sentenceBefore(edge) : undefined;
    if (task === 'writing') return { manuscript, before };
    return {
      manuscript,
      before,
      sentence: random.chance(SHARES.cutAtCitation) ? text.slice(0, text.indexOf(CITE)) + CITE : text,
    };
  }

  /** Each cited paper once, with everything hidden that its citers among `edges` say of it. */
  private citedPapers(edges: readonly number[]): {
    papers: GraphNode[];
    askers: Map<number, Set<number>>;
    answers: number[];
  } {
    const { graph, random } = this;
    const { citing, cited } = graph.corpus;
    const askers = new Map<number, Set<number>>();
    for (const edge of edges)
      askers.set(cited[edge], (askers.get(cited[edge]) ?? new Set<number>()).add(citing[edge]));
    const papers = [...askers].map(([paper, hidden]) => {
      const { neighbours, contexts } = SAMPLED;
      const view = { references: neighbours, citers: neighbours, contexts, hidden };
      const node = graph.node(paper, 'cited', view, random);
      return random.chance(SHARES.titleAlone) ? alone(node) : node;
    });
    const columns = [...askers.keys()];
    return { papers, askers, answers: edges.map((edge) => columns.indexOf(cited[edge])) };
  }

  /** Each edge's paper against those of the other edges. */
  links(edges: readonly number[]): Batch {
    const { graph, random } = this;
    const queries = edges.map((edge) =>
      this.query(edge, graph.sentence(edge) && !random.chance(SHARES.noSentence) ? 'sentence' : 'manuscript'),
    );
    const { papers, askers, answers } = this.citedPapers(edges);
    const columns = new Map([...askers.keys()].map((paper, column) => [paper, column]));
    const draws = new Float32Array(papers.length);
    for (const answer of answers) draws[answer]++;
    const [positives, negatives] = [0, 1].map(() => new Float32Array(edges.length * papers.length));
    edges.forEach((edge, row) => {
      const [asker, start] = [graph.corpus.citing[edge], row * papers.length];
      negatives.set(draws, start);
      positives[start + answers[row]] = 1;
      // Its other references may show its own sentences, and are no wrong answers for the manuscript as a whole.
      for (const paper of [asker, ...graph.references(asker)]) {
        const column = columns.get(paper);
        if (column !== undefined && !(queries[row].sentence && askers.get(paper)!.has(asker)))
          negatives[start + column] = 0;
      }
      negatives[start + answers[row]] = draws[answers[row]] - 1;
    });
    return { queries, papers, answers, labels: { positives, negatives }, targets: [] };
  }

  /** The decoder's batch: each sentence from what an author has before writing it. */
  sentences(drawn: ReadonlyMap<number, string[]>): Batch {
    const edges = [...drawn.keys()];
    const { papers, answers } = this.citedPapers(edges);
    const targets = [...drawn.values()].map((words, i) => ({
      outer: i,
      inner: answers[i],
      paper: papers[answers[i]],
      names: [],
      words,
    }));
    return { queries: edges.map((edge) => this.query(edge, 'writing')), papers, answers, targets };
  }
}
