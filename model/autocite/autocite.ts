// The whole network (the paper's figure 2): both encoders, co-attention, fusion and the two decoders.
import * as tf from '@tensorflow/tfjs-core';
import { lookup } from '../runtime/ops/rows';
import type { Design } from '../training/checkpoint';
import type { Noise } from '../training/noise';
import { column, type Parameters } from '../training/parameters';
import type { GraphNode, LinkQuery } from '../types';
import { CoAttention, type Importance, priorShares } from './co-attention';
import { type AutoCiteConfig, INNER, OUTER, type Role } from './config';
import { ContextEncoder } from './contexts';
import { Decoder, type Prompts } from './decoder';
import { Fusion } from './fusion';
import { GraphAttention } from './graph-attention';
import { type LinkEnd, linkLogits } from './link';
import { type Gates, Nodes } from './nodes';
import { innerContexts, KINDS, outerContexts, type Passage } from './passages';
import { inverseLengths, pieceTable, Pooling } from './pooling';
import { Runs, type Side } from './side';
import { sourceOf } from './source';

export type Encoded = Side & Gates;
/** What link prediction needs of a side. */
export type Linkable = Omit<Encoded, 'writing'>;

/** An outer and an inner node, by their places in their sides. */
export interface Pair {
  outer: number;
  inner: number;
  /** The inner node itself, and what others call it. */
  paper: GraphNode;
  names: readonly string[];
}

export class AutoCite {
  readonly config: AutoCiteConfig;
  readonly decoder: Decoder;
  private readonly nodes: Nodes;
  private readonly graph: GraphAttention;
  private readonly contexts: ContextEncoder;
  private readonly priors: tf.Tensor2D;
  private readonly coAttention: CoAttention;
  private readonly fusion: Fusion;

  constructor(parameters: Parameters, { autocite: config, papers, words }: Design) {
    const pieces = pieceTable(parameters, config);
    const pooling = config.inductive ? new Pooling(parameters, pieces) : undefined;
    this.config = config;
    this.nodes = new Nodes(parameters, config, papers, pooling);
    this.graph = new GraphAttention(parameters, config, this.nodes);
    this.contexts = new ContextEncoder(parameters, config, pieces, pooling);
    this.priors = parameters.matrix('contexts.priors', 2 * KINDS.count, 1, {
      kind: 'scalars',
      start: column([0, 0, -0.5, 1.2, 0.5, 0, 0, 0]),
    });
    this.coAttention = new CoAttention(parameters, config);
    this.fusion = new Fusion(parameters, config);
    this.decoder = new Decoder(parameters, config, words);
  }

  private encode(
    nodes: readonly GraphNode[],
    passages: Passage[][],
    hasSentence: boolean[],
    role: Role,
    noise: Noise,
  ): Encoded {
    const all = passages.flat();
    return {
      structure: this.graph.encode(nodes, role, noise),
      contexts: this.contexts.encode(all, role, noise),
      priors: lookup(this.priors, new Int32Array(all.map(({ kind }) => role * KINDS.count + kind))),
      runs: Runs.ofLengths(passages.map(({ length }) => length)),
      ...this.nodes.gates(nodes, hasSentence, role, noise),
    };
  }

  encodeOuter(queries: readonly LinkQuery[], noise: Noise): Encoded {
    const passages = queries.map((query) => outerContexts(query, this.config));
    const hasSentence = queries.map(({ sentence }) => Boolean(sentence));
    return this.encode(
      queries.map(({ manuscript }) => manuscript),
      passages,
      hasSentence,
      OUTER,
      noise,
    );
  }

  encodeInner(papers: readonly GraphNode[], noise: Noise): Encoded {
    const passages = papers.map((paper) => innerContexts(paper, this.config));
    return this.encode(
      papers,
      passages,
      papers.map(() => false),
      INNER,
      noise,
    );
  }

  importance(outer: Side, inner: Side): Importance {
    return this.coAttention.importance(outer, inner);
  }

  private linkEnd(side: Linkable, noise: Noise): LinkEnd {
    const { runs, length } = side;
    let rows = this.fusion.fuse('link', side, side.link);
    // The mean of many contexts is shorter than one, which must not count against a well-cited paper.
    if (length)
      rows = tf.mul(
        rows,
        runs.repeat(tf.mul(inverseLengths(runs.sum(rows, priorShares(side))), tf.exp(length))),
      );
    return { rows: noise.apply(rows, 'links'), runs };
  }

  /** [outer nodes, inner nodes]: the logits of eq. 12. */
  links(outer: Linkable, inner: Linkable, importance: Importance, noise: Noise): tf.Tensor2D {
    return linkLogits(this.linkEnd(outer, noise), this.linkEnd(inner, noise), importance);
  }

  prompts(
    outer: Encoded,
    inner: Encoded,
    importance: Importance,
    pairs: readonly Pair[],
    noise: Noise,
  ): Prompts {
    const fused = [outer, inner].map((side, role) => {
      const ends = pairs.map((pair) =>
        role === OUTER ? [pair.outer, pair.inner] : [pair.inner, pair.outer],
      );
      const { offsets } = side.runs;
      const runs = Runs.ofLengths(ends.map(([node]) => offsets[node + 1] - offsets[node]));
      const rows = runs.owner.map((pair, entry) => offsets[ends[pair][0]] + entry - runs.offsets[pair]);
      const cells = rows.map((row, entry) => row * importance[role].shape[1] + ends[runs.owner[entry]][1]);
      const weights = lookup(tf.reshape(importance[role], [-1, 1]), cells);
      return runs.sum(lookup(this.fusion.fuse('writing', side, side.writing), rows), weights); // eq. 7 and 11
    });
    const sources = this.config.copying
      ? pairs.map(({ paper, names }) => sourceOf(paper, names, this.decoder.lexicon))
      : [];
    return this.decoder.prompt(tf.concat(fused, 1), sources, noise);
  }
}
