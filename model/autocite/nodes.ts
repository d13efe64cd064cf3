// The parameters that belong to a node: its vector v (eq. 1) and its gates' x (eq. 8 and 10). As published they
// are a row for each known paper. Inductively they are a function of its text, and the row is a residual.
import * as tf from '@tensorflow/tfjs-core';
import { NO_ROW } from '../runtime/bags';
import { lookup } from '../runtime/ops/rows';
import type { Noise } from '../training/noise';
import { column, type Parameters, uniform, zeros } from '../training/parameters';
import type { GraphNode, PaperText } from '../types';
import { type AutoCiteConfig, byRole, type Role } from './config';
import { heading } from './passages';
import type { Pooling } from './pooling';

/** Scores are cosines times about this. */
const SHARPNESS = 14;

export interface Gates {
  /** [nodes, d]: x of eq. 8 and of eq. 10. */
  link: tf.Tensor2D;
  writing: tf.Tensor2D;
  /** [nodes, 1]: the log of the length of p. Inductive only. */
  length?: tf.Tensor2D;
}

/** How much is known of a node decides how far each modality can be trusted. */
function facts(node: GraphNode, hasSentence: boolean): number[] {
  const counts = [
    node.citations ?? node.citers.length,
    Math.min(node.references.length, 6),
    Math.min(node.contexts.length, 4),
  ];
  return [
    1,
    ...counts.map((count) => Math.log1p(count) / 3),
    Number(Boolean(node.abstract)),
    Number(hasSentence),
  ];
}
const FACT_COUNT = 6;

export class Nodes {
  private readonly rows: Map<string, number>;
  private readonly residuals: Record<'vector' | 'link' | 'writing', tf.Tensor2D>;
  private readonly ofText?: Record<'link' | 'writing' | 'length', tf.Tensor2D>[];

  constructor(
    parameters: Parameters,
    { width }: AutoCiteConfig,
    papers: readonly string[],
    private readonly pooling?: Pooling,
  ) {
    this.rows = new Map(papers.map((id, row) => [id, row]));
    const table = (name: string): tf.Tensor2D =>
      parameters.matrix(`nodes.${name}`, papers, width, {
        kind: 'residuals',
        start: pooling ? zeros : uniform(0.1),
      });
    this.residuals = { vector: table('vector'), link: table('link'), writing: table('writing') };
    const fromFacts = (name: string, outputs: number, start: number): tf.Tensor2D =>
      parameters.matrix(name, FACT_COUNT, outputs, {
        kind: 'scalars',
        start: column([start, 0, 0, 0, 0, 0]),
      });
    this.ofText =
      pooling &&
      byRole(true, (role) => ({
        link: fromFacts(`nodes.${role}.link`, width, -1),
        writing: fromFacts(`nodes.${role}.writing`, width, 0),
        length: fromFacts(`nodes.${role}.length`, 1, Math.log(SHARPNESS) / 2),
      }));
  }

  private rowsOf(papers: readonly PaperText[], noise: Noise): Int32Array {
    const rows = new Int32Array(papers.length);
    papers.forEach(({ id }, i) => {
      const row = this.rows.get(id);
      rows[i] = row !== undefined && !noise.drops('residuals') ? row : NO_ROW;
    });
    return rows;
  }

  /** [papers, d] */
  vectors(papers: readonly PaperText[], role: Role, noise: Noise): tf.Tensor2D {
    const residuals = lookup(this.residuals.vector, this.rowsOf(papers, noise));
    return this.pooling ? tf.add(this.pooling.pool(papers.map(heading), role, noise), residuals) : residuals;
  }

  gates(nodes: readonly GraphNode[], hasSentence: readonly boolean[], role: Role, noise: Noise): Gates {
    const rows = this.rowsOf(nodes, noise);
    const [link, writing] = [lookup(this.residuals.link, rows), lookup(this.residuals.writing, rows)];
    const weights = this.ofText?.[role];
    if (!weights) return { link, writing };
    const values = new Float32Array(nodes.length * FACT_COUNT);
    nodes.forEach((node, i) => values.set(facts(node, hasSentence[i]), i * FACT_COUNT));
    const known = tf.tensor2d(values, [nodes.length, FACT_COUNT]);
    return {
      link: tf.add(link, tf.matMul(known, weights.link)),
      writing: tf.add(writing, tf.matMul(known, weights.writing)),
      length: tf.matMul<tf.Tensor2D>(known, weights.length),
    };
  }
}
