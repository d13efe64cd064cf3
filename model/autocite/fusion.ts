// Gated neural fusion, eq. 8-11, and the paper's alternatives to it.
import * as tf from '@tensorflow/tfjs-core';
import { diagonal, type Layer, type Parameters } from '../training/parameters';
import type { AutoCiteConfig } from './config';
import type { Side } from './side';

export type Task = 'link' | 'writing';

export class Fusion {
  private readonly joins?: Record<Task, Layer>;

  constructor(
    parameters: Parameters,
    private readonly config: AutoCiteConfig,
  ) {
    const { width, fusion, inductive } = config;
    const join = (task: Task): Layer =>
      parameters.layer(`fusion.${task}`, 2 * width, width, {
        kind: 'projections',
        start: inductive ? (row, index, random) => diagonal(0.5)(row, index % width, random) : undefined,
      });
    if (fusion === 'concat') this.joins = { link: join('link'), writing: join('writing') };
  }

  /**
   * [contexts, d]: p or q, as it would be if that context were the node's only one. Fusion is linear in ẽ and the
   * weights of eq. 7 sum to one, so weighing these rows equals fusing the weighted contexts. That lets a paper be
   * fused once, whichever manuscript asks. `gate` is x, [nodes, d].
   */
  fuse(task: Task, { structure, contexts, runs }: Side, gate: tf.Tensor2D): tf.Tensor2D {
    const graph = runs.repeat(structure);
    switch (this.config.fusion) {
      case 'gates': {
        const [open, closed] = task === 'link' ? [graph, contexts] : [contexts, graph];
        return tf.add(closed, tf.mul(runs.repeat(tf.sigmoid(gate)), tf.sub(open, closed)));
      }
      case 'concat':
        return this.joins![task](tf.concat([graph, contexts], 1));
      case 'add':
        return tf.add(graph, contexts);
      case 'graph only':
        return graph;
      case 'contexts only':
        return contexts;
    }
  }
}
