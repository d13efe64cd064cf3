// The graph structure encoder, eq. 1-4: dual-role attention over the papers that a node cites and that cite it.
import * as tf from '@tensorflow/tfjs-core';
import { packBags } from '../runtime/bags';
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
    if (!this.numbers.has(paper)) this.numbers.set(paper, this.papers.push(paper) - 1);
    return this.numbers.get(paper)!;
  }
}

interface RoleWeights {
  /** W, [d, d]. */
  projection: tf.Tensor2D;
  /** The halves of a, [d, K]: for the node that attends in this role, and for its neighbour in the other. */
  self: tf.Tensor2D;
  neighbour: tf.Tensor2D;
}

interface Neighbour {
  paper: PaperText;
  /** Its role on the edge. */
  as: Role;
  relation: number;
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

  private neighbours(node: GraphNode, role: Role): Neighbour[] {
    const { neighbours, inductive } = this.config;
    // Only a manuscript's references are worth reading in full.
    const most = inductive ? neighbours / 2 : neighbours;
    const some = (papers: readonly PaperText[], count: number, as: Role, relation: number): Neighbour[] =>
      papers.slice(0, count).map((paper) => ({ paper, as, relation }));
    return [
      // Inductively a node is its own neighbour, so that one with no edges still has a vector.
      ...some([node], Number(inductive), role, RELATIONS.itself),
      ...some(node.references, role === OUTER ? neighbours : most, INNER, RELATIONS.reference),
      ...some(node.citers, most, OUTER, RELATIONS.citer),
    ];
  }

  /** [nodes, d]: ê. */
  encode(nodes: readonly GraphNode[], role: Role, noise: Noise): tf.Tensor2D {
    const inRole = [new Distinct(), new Distinct()];
    const own = nodes.map((node) => inRole.map((papers) => papers.add(node)));
    const around = nodes.map((node) =>
      this.neighbours(node, role).map(({ paper, as, relation }) => ({
        as,
        relation,
        number: inRole[as].add(paper),
      })),
    );

    // Rows of `projected`: the papers in the outer role, then those in the inner role.
    const sizes = inRole.map(({ papers }) => papers.length);
    const rowOf = (as: number, number: number): number => as * sizes[OUTER] + number;
    const vectors = tf.split<tf.Tensor2D>(
      this.nodes.vectors(
        inRole.flatMap(({ papers }) => papers),
        role,
        noise,
      ),
      sizes,
    );
    const projected = vectors.map((some, as) => tf.matMul<tf.Tensor2D>(some, this.weights[as].projection));
    const halves = (half: (as: number) => tf.Tensor2D): tf.Tensor2D =>
      tf.concat(projected.map((some, as) => tf.matMul<tf.Tensor2D>(some, half(as))));

    const edges = packBags(around.map((list) => list.map(({ as, number }) => rowOf(as, number))));
    const selves = packBags(
      around.map((list, node) => list.map(({ as }) => rowOf(1 - as, own[node][1 - as]))),
    ).ids;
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
    if (this.priors) {
      const relations = Int32Array.from(around.flat(), ({ relation }) => role * RELATIONS.count + relation);
      scores = tf.add(scores, lookup(this.priors, relations));
    }
    return tf[this.config.activation](
      sumBags(tf.concat(projected), edges, softmaxOfRuns(scores, edges.offsets)),
    ); // eq. 3-4
  }
}
