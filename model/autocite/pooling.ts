// The inductive input: a text's vector is a weighted sum of pretrained word-piece vectors, so that the network
// knows something of any paper before it has been trained at all.
import * as tf from '@tensorflow/tfjs-core';
import { lookup, sumBags } from '../runtime/ops/rows';
import { wordTable } from '../text/word-table';
import type { Noise } from '../training/noise';
import { type Initialiser, type Parameters, uniform, zeros } from '../training/parameters';
import type { AutoCiteConfig, Role } from './config';
import { AUTHOR_BUCKETS, BAND_COUNT, PIECES, type Placed, PLACES } from './passages';

/** A text of a few filler words stays short, where any other has length one. */
const SOFTNESS = 0.05;

const START_OF_PLACE = {
  [PLACES.title]: 0,
  [PLACES.abstract]: -1,
  [PLACES.author]: -0.7,
  [PLACES.before]: -2.5,
  [PLACES.written]: 0,
};

export function unitRows(rows: tf.Tensor2D): tf.Tensor2D {
  return tf.mul(rows, inverseLengths(rows));
}

export function inverseLengths(rows: tf.Tensor2D): tf.Tensor2D {
  return tf.rsqrt(tf.add<tf.Tensor2D>(tf.sum(tf.square(rows), 1, true), SOFTNESS));
}

/** Random rows for authors are nearly orthogonal, so a shared name counts from the start. */
export const pretrained: Initialiser = (row, id, random) =>
  id < PIECES ? wordTable().addRow(row, id) : uniform(0.7 * row.length ** -0.5)(row, id, random);

export function pieceTable(parameters: Parameters, { width, inductive }: AutoCiteConfig): tf.Tensor2D {
  const start = inductive ? pretrained : uniform(0.1);
  return parameters.matrix('pieces', PIECES + AUTHOR_BUCKETS, width, { kind: 'pieces', start });
}

export class Pooling {
  private readonly pieceWeights: tf.Tensor2D;
  private readonly placeWeights: tf.Tensor2D;

  constructor(
    parameters: Parameters,
    private readonly pieces: tf.Tensor2D,
  ) {
    this.pieceWeights = parameters.matrix('pooling.pieces', pieces.shape[0], 1, {
      kind: 'pieceWeights',
      start: zeros,
    });
    this.placeWeights = parameters.matrix('pooling.places', 2 * PLACES.count, 1, {
      kind: 'scalars',
      start: (row, index) =>
        row.fill(START_OF_PLACE[index % PLACES.count] ?? -0.15 * ((index % PLACES.count) % BAND_COUNT)),
    });
  }

  /** [texts, d], of about unit length. A text is a list of parts. */
  pool(texts: readonly (readonly Placed[])[], role: Role, noise: Noise): tf.Tensor2D {
    let total = 0;
    for (const parts of texts) for (const part of parts) total += part.length;
    const [ids, places, offsets] = [total, total, texts.length + 1].map((length) => new Int32Array(length));
    let end = 0;
    texts.forEach((parts, text) => {
      for (const part of parts)
        for (const entry of part) {
          if (noise.drops('pieces')) continue;
          ids[end] = entry & 0xffff;
          places[end++] = (entry >> 16) + role * PLACES.count;
        }
      offsets[text + 1] = end;
    });
    const kept = ids.subarray(0, end);
    const logWeights = tf.add<tf.Tensor2D>(
      lookup(this.pieceWeights, kept),
      lookup(this.placeWeights, places.subarray(0, end)),
    );
    return unitRows(sumBags(this.pieces, { offsets, ids: kept }, tf.exp(logWeights)));
  }
}
