// Batches as the AutoCite paper trains: a link and its sentence from the two nodes, with eq. 13's two negatives a
// link. Its negatives are drawn once a batch and shared, so that few more nodes are encoded than there are links.
import type { AutoCiteConfig } from '../autocite/config';
import type { GraphNode } from '../types';
import type { Batch } from './batches';
import type { CitationGraph } from './citation-graph';
import type { Random } from './random';
import type { Targets } from './targets';

/** For each role. */
const NEGATIVES = 24;

export class PublishedBatches {
  private readonly withRole: Record<'citing' | 'cited', number[]>;

  constructor(
    private readonly graph: CitationGraph,
    private readonly config: AutoCiteConfig,
    private readonly targets: Targets,
    private readonly random: Random,
  ) {
    const [citing, cited] = [graph.corpus.citing, graph.corpus.cited].map((ends) => [
      ...new Set(graph.edges.map((edge) => ends[edge])),
    ]);
    this.withRole = { citing, cited };
  }

  /** One end of each edge, then the negatives. */
  private nodes(edges: readonly number[], role: 'citing' | 'cited'): GraphNode[] {
    const { graph, random } = this;
    const { neighbours, contexts } = this.config;
    const [ends, otherEnds] = [graph.corpus[role], graph.corpus[role === 'citing' ? 'cited' : 'citing']];
    const node = (paper: number, hidden: number[]): GraphNode =>
      graph.node(
        paper,
        role,
        { references: neighbours, citers: neighbours, contexts, hidden: new Set(hidden) },
        random,
      );
    // A negative hides one edge too, or a missing edge would mark the true links.
    const negative = (paper: number): GraphNode =>
      node(paper, random.sample(role === 'citing' ? graph.references(paper) : graph.citers(paper), 1));
    return [
      ...edges.map((edge) => node(ends[edge], [otherEnds[edge]])),
      ...random.sample(this.withRole[role], NEGATIVES).map(negative),
    ];
  }

  links(edges: readonly number[]): Batch {
    const [manuscripts, papers] = [this.nodes(edges, 'citing'), this.nodes(edges, 'cited')];
    const [rows, columns, links] = [manuscripts.length, papers.length, edges.length];
    const [positives, negatives] = [0, 1].map(() => new Float32Array(rows * columns));
    for (let link = 0; link < links; link++) {
      positives[link * columns + link] = 1;
      negatives.fill(1 / (columns - links), link * columns + links, (link + 1) * columns);
      for (let row = links; row < rows; row++) negatives[row * columns + link] = 1 / (rows - links);
    }
    const targets = edges.flatMap((edge, link) => {
      const words = this.targets.of(edge);
      return words ? [{ outer: link, inner: link, paper: papers[link], names: [], words }] : [];
    });
    const queries = manuscripts.map((manuscript) => ({ manuscript }));
    return { queries, papers, answers: [...edges.keys()], labels: { positives, negatives }, targets };
  }
}
