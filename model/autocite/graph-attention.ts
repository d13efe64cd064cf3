// The graph structure encoder, eq. 1-4: dual-role attention over the papers that a node cites and that cite it.
import * as tf from '@tensorflow/tfjs-core';
import { lookup, softmaxOfRuns, sumBags } from '../runtime/ops/rows';
import type { Noise } from '../training/noise';
import { column, diagonal, type Parameters, uniform, zeros } from '../training/parameters';
import type { GraphNode, PaperText } from '../types';
import { type AutoCiteConfig, byRole, INNER, OUTER, type Role } from './config';
import type { Nodes } from './nodes';

/** Numbers each paper once, however many nodes of a batch it is beside. */
class Distinct {
  readonly papers: PaperText[] = [];
  private readonly numbers = new Map<PaperText, number>();

  add(paper: PaperText): number {
    let number = this.numbers.get(paper);
    if (number === undefined) this.numbers.set(paper, (number = this.papers.push(paper) - 1));
    return number;
  }
}

interface RoleWeights {
  /** W, [d, d]. */
  projection: tf.Tensor2D;
  /** The halves of a, [d, K]: for the node that attends in this role, and for its neighbour in the other. */
  self: tf.Tensor2D;
  neighbour: tf.Tensor2D;
}

/** The nodes' neighbours. Those of node `i` are `offsets[i] .. offsets[i + 1]`. */
interface Neighbourhoods {
  /** The distinct papers in each role. Rows count those in the outer role, then those in the inner one. */
  inRole: PaperText[][];
  offsets: Int32Array;
  /** For each edge: the neighbour's row, the row of the node in the other role, and how they are related. */
  ids: Int32Array;
  selves: Int32Array;
  relations: Int32Array;
}

const RELATIONS = { itself: 0, reference: 1, citer: 2, count: 3 };

export class GraphAttention {
  private readonly weights: RoleWeights[];
  private readonly priors?: tf.Tensor2D;

  constructor(
    parameters: Parameters,
    private readonly config: AutoCiteConfig,
    private readonly nodes: Nodes,
  ) {
    const { width, heads, inductive, graphRoles } = config;
    const half = (name: string): tf.Tensor2D =>
      parameters.matrix(
        name,
        width,
        heads,
        inductive ? { kind: 'scalars', start: zeros } : { start: uniform(0.05) },
      );
    this.weights = byRole(graphRoles, (role) => ({
      projection: parameters.matrix(`graph.${role}`, width, width, {
        kind: 'projections',
        start: inductive ? diagonal() : undefined,
      }),
      self: half(`graph.${role}.self`),
      neighbour: half(`graph.${role}.neighbour`),
    }));
    if (inductive)
      this.priors = parameters.matrix('graph.priors', 2 * RELATIONS.count, heads, {
        kind: 'scalars',
        start: column([1.5, 0, 0, 1.5, 0, 0]),
      });
  }

  private neighbourhoods(nodes: readonly GraphNode[], role: Role): Neighbourhoods {
    const { neighbours, inductive } = this.config;
    // Only a manuscript's references are worth reading in full.
    const most = inductive ? neighbours / 2 : neighbours;
    const inRole = [new Distinct(), new Distinct()];
    const own = nodes.map((node) => inRole.map((papers) => papers.add(node)));
    const [roles, ids, selves, relations]: number[][] = [[], [], [], []];
    const offsets = new Int32Array(nodes.length + 1);
    nodes.forEach((node, i) => {
      const add = (papers: readonly PaperText[], count: number, as: Role, relation: number): void => {
        for (const paper of papers.slice(0, count)) {
          roles.push(as);
          ids.push(inRole[as].add(paper));
          selves.push(own[i][1 - as]);
          relations.push(role * RELATIONS.count + relation);
        }
      };
      // Inductively a node is its own neighbour, so that one with no edges still has a vector.
      add([node], Number(inductive), role, RELATIONS.itself);
      add(node.references, role === OUTER ? neighbours : most, INNER, RELATIONS.reference);
      add(node.citers, most, OUTER, RELATIONS.citer);
      offsets[i + 1] = ids.length;
    });
    roles.forEach((as, edge) => ((as === INNER ? ids : selves)[edge] += inRole[OUTER].papers.length));
    return {
      inRole: inRole.map(({ papers }) => papers),
      offsets,
      ids: new Int32Array(ids),
      selves: new Int32Array(selves),
      relations: new Int32Array(relations),
    };
  }

  /** [nodes, d]: ê. */
  encode(nodes: readonly GraphNode[], role: Role, noise: Noise): tf.Tensor2D {
    const { inRole, selves, relations, ...edges } = this.neighbourhoods(nodes, role);
    const vectors = tf.split<tf.Tensor2D>(
      this.nodes.vectors(inRole[OUTER].concat(inRole[INNER]), role, noise),
      inRole.map(({ length }) => length),
    );
    const projected = vectors.map((some, as) => tf.matMul<tf.Tensor2D>(some, this.weights[as].projection));
    const halves = (half: (as: number) => tf.Tensor2D): tf.Tensor2D =>
      tf.concat(projected.map((some, as) => tf.matMul<tf.Tensor2D>(some, half(as))));

    const sums = tf.add<tf.Tensor2D>(
      lookup(
        halves((as) => this.weights[as].self),
        selves,
      ),
      lookup(
        halves((as) => this.weights[1 - as].neighbour),
        edges.ids,
      ),
    );
    let scores = tf.leakyRelu(sums, 0.2); // eq. 1-2, [edges, K]
    if (this.priors) scores = tf.add(scores, lookup(this.priors, relations));
    return tf[this.config.activation](
      sumBags(tf.concat(projected), edges, softmaxOfRuns(scores, edges.offsets)),
    ); // eq. 3-4
  }
}
