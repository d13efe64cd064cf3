// The parts of a link's score, each alone. Their sum hides whether one citing sentence, the title or the graph spoke
// for a paper, and a ranker that knows how much else there is to go on weighs them better.
import * as tf from '@tensorflow/tfjs-core';
import { mean } from '../text/vectors';
import type { Resemblances } from '../types';
import { unitRows } from './pooling';
import type { Side } from './side';

/** Cosines between one outer node and each inner one. A node's own words are its first context, the cursor's its last. */
export function resemblances(outer: Side, inner: Side): Resemblances {
  const cosines = (side: 'contexts' | 'structure'): Float32Array =>
    tf.matMul(unitRows(outer[side]), unitRows(inner[side]), false, true).dataSync<'float32'>();
  const [all, { offsets, count, owner }] = [cosines('contexts'), inner.runs];
  const [toManuscript, toCursor] = [all.subarray(0, owner.length), all.subarray(-owner.length)];
  const byNode = (row: Float32Array, pick: (run: Float32Array) => number): Float32Array =>
    Float32Array.from({ length: count }, (_, node) => pick(row.subarray(offsets[node], offsets[node + 1])));
  return {
    titleToCursor: byNode(toCursor, ([own]) => own),
    contextsToCursor: byNode(toCursor, mean),
    closestToCursor: byNode(toCursor, (run) => Math.max(...run)),
    titleToManuscript: byNode(toManuscript, ([own]) => own),
    contextsToManuscript: byNode(toManuscript, mean),
    graphToGraph: cosines('structure'),
  };
}
