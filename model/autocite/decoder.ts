// Context generation, eq. 14-17: a GRU that starts from the fused vectors of both papers. With `copying` it also
// attends to the cited paper's words and mixes the attention into eq. 16, as a pointer-generator.
import * as tf from '@tensorflow/tfjs-core';
import { type Bags, owners, packBags, pick, spans } from '../runtime/bags';
import { type CellWeights, gru } from '../runtime/ops/recurrent';
import { dotRows, lookup, softmaxOfRuns, sumBags } from '../runtime/ops/rows';
import { type OutputLayer, wordLoss, type WordSample } from '../runtime/ops/word-loss';
import type { Noise } from '../training/noise';
import { type Initialiser, type Layer, type Parameters, uniform } from '../training/parameters';
import type { AutoCiteConfig } from './config';
import { type BiLstm, biLstm } from './contexts';
import { addMeaning, END, keyOf, Lexicon, RESERVED, START } from './lexicon';
import { FEATURE_COUNT, type Source, TRAIL_COUNT, trailsOf } from './source';

/** What the decoder knows of some pairs of papers before it writes. */
export interface Prompts {
  /** [pairs, hidden]: h0. */
  initial: tf.Tensor2D;
  sources: readonly Source[];
  /** The sources' words, [words, d], and the fused vectors as the output layer takes them, [pairs, d]. */
  memory?: { words: tf.Tensor2D; offsets: Int32Array; topic: tf.Tensor2D };
}

export interface Reading {
  /** [rows, width]: what eq. 16 projects. */
  output: tf.Tensor2D;
  copy?: {
    /** [rows, 1]: the chance of copying. */
    share: tf.Tensor2D;
    /** One weight for each word of each row's source; a row's begin at its offset. */
    attention: tf.Tensor2D;
    offsets: Int32Array;
  };
}

interface Pointer {
  read: BiLstm;
  features: tf.Tensor2D;
  topic: Layer;
  query: Layer;
  /** A bonus for each trail, which lets it copy a phrase whole and only once. */
  trails: Layer;
  join: Layer;
  share: Layer;
}

/** Pretrained meanings have unit length. This brings their values near those of a GRU's state. */
const MEANING_SCALE = 4;

/** Zipf's law: about how often the word of a rank occurs. */
export const frequencyOfRank = (rank: number): number => 1 / (rank + 3);

export class Decoder {
  readonly lexicon: Lexicon;
  readonly output: OutputLayer;
  private readonly words: tf.Tensor2D;
  private readonly begin: Layer;
  private readonly cell: () => CellWeights;
  private readonly pointer?: Pointer;

  constructor(
    parameters: Parameters,
    private readonly config: AutoCiteConfig,
    words: readonly string[],
  ) {
    const { width, decoderWidth, copying } = config;
    const start =
      (scale: number): Initialiser =>
      (row, id, random) => {
        if (!copying || id < RESERVED.length) return uniform(0.1)(row, id, random);
        addMeaning(row, words[id]);
        for (let i = 0; i < row.length; i++) row[i] *= scale;
      };
    this.lexicon = new Lexicon(words);
    this.words = parameters.matrix('decoder.words', words, width, { start: start(MEANING_SCALE) });
    this.begin = parameters.layer('decoder.begin', 2 * width, decoderWidth);
    this.cell = parameters.cell('decoder.gru', 3, width, decoderWidth);
    this.output = {
      words: parameters.matrix('decoder.output', words, copying ? width : decoderWidth, { start: start(1) }),
      bias: parameters.matrix('decoder.output.bias', words, 1, {
        start: (row, id) => row.fill(Math.log(frequencyOfRank(id))),
      }),
    };
    if (!copying) return;
    this.pointer = {
      read: biLstm(parameters, 'decoder.source', width, width / 2, 1),
      features: parameters.matrix('decoder.features', FEATURE_COUNT, width, { start: uniform(0.1) }),
      topic: parameters.layer('decoder.topic', 2 * width, width),
      query: parameters.layer('decoder.query', decoderWidth, width, { start: uniform(0.02) }),
      trails: parameters.layer('decoder.trails', decoderWidth, TRAIL_COUNT, { start: uniform(0.02) }),
      join: parameters.layer('decoder.join', decoderWidth + width, width),
      share: parameters.layer('decoder.share', decoderWidth + width, 1),
    };
  }

  /** A table of the distinct words. One that the lexicon lacks is UNKNOWN plus its pretrained meaning. */
  private embed(sentences: readonly (readonly string[])[]): [tf.Tensor2D, Bags] {
    const rows = new Map<string, number>();
    const rowOf = (key: string): number => rows.get(key) ?? rows.set(key, rows.size).size - 1;
    const sequences = packBags(sentences.map((words) => words.map((word) => rowOf(keyOf(word)))));
    const keys = [...rows.keys()];
    const ids = new Int32Array(keys.map((key) => this.lexicon.id(key)));
    const known = lookup(this.words, ids);
    if (!this.pointer || !ids.includes(0)) return [known, sequences];
    const { width } = this.config;
    const meanings = new Float32Array(known.size);
    keys.forEach(
      (key, row) => ids[row] || addMeaning(meanings.subarray(row * width, (row + 1) * width), key),
    );
    return [tf.add(known, tf.mul(tf.tensor2d(meanings, known.shape), MEANING_SCALE)), sequences];
  }

  /** `fused` is the outer paper's q beside the inner one's, [pairs, 2d]. */
  prompt(fused: tf.Tensor2D, sources: readonly Source[], noise: Noise): Prompts {
    const pair = noise.apply(this.pointer ? tf.mul(fused, MEANING_SCALE) : fused, 'decoder');
    const initial = tf.tanh(this.begin(pair)); // eq. 14
    if (!this.pointer) return { initial, sources };
    const { read, features, topic } = this.pointer;
    const [table, sequences] = this.embed(sources.map(({ words }) => words.map(({ key }) => key)));
    const marks = lookup(
      features,
      packBags(sources.map(({ words }) => words.map(({ feature }) => feature))).ids,
    );
    const words = tf.add<tf.Tensor2D>(
      tf.add(tf.concat(read(table, sequences), 1), lookup(table, sequences.ids)),
      marks,
    );
    return {
      initial,
      sources,
      memory: { words: noise.apply(words, 'decoder'), offsets: sequences.offsets, topic: topic(pair) },
    };
  }

  /** Eq. 15, [words, hidden]: the state after each word. `initial` has a row for each sentence. */
  advance(sentences: readonly (readonly string[])[], initial: tf.Tensor2D, noise: Noise): tf.Tensor2D {
    const [table, sequences] = this.embed(sentences);
    return gru(noise.apply(table, 'decoder'), sequences, this.cell(), { initial });
  }

  /** For each row of `states`, `pairs` names its prompt, and `trails`, joined, relate the source to the words so far. */
  read(
    states: tf.Tensor2D,
    { memory }: Prompts,
    pairs: Int32Array,
    trails: readonly Int32Array[],
    noise: Noise,
  ): Reading {
    if (!this.pointer || !memory) return { output: states };
    const { query, join, share } = this.pointer;
    const visible = spans(memory.offsets, pairs);
    const rows = owners(visible.offsets);
    const cells = packBags(trails).ids;
    for (let entry = 0; entry < cells.length; entry++) cells[entry] += rows[entry] * TRAIL_COUNT;
    const bonuses = tf.reshape<tf.Rank.R2>(this.pointer.trails(states), [-1, 1]);
    const scores = tf.add<tf.Tensor2D>(
      dotRows(query(states), rows, memory.words, visible.ids),
      lookup(bonuses, cells),
    );
    const attention = softmaxOfRuns(scores, visible.offsets);
    const bonus = sumBags(bonuses, { offsets: visible.offsets, ids: cells }, attention);
    const both = noise.apply(tf.concat([states, sumBags(memory.words, visible, attention)], 1), 'decoder');
    return {
      output: tf.tanh(tf.add<tf.Tensor2D>(join(both), lookup(memory.topic, pairs))),
      copy: {
        share: tf.sigmoid(tf.add<tf.Tensor2D>(share(both), bonus)),
        attention,
        offsets: visible.offsets,
      },
    };
  }

  /**
   * [words, 1]: the terms of eq. 17, for each word of each sentence and its END. A word that is neither in the
   * lexicon nor in the source counts as UNKNOWN.
   */
  surprise(
    prompts: Prompts,
    pairs: Int32Array,
    sentences: readonly (readonly string[])[],
    noise: Noise,
    sample?: WordSample,
  ): tf.Tensor2D {
    const states = this.advance(
      sentences.map((words) => [START, ...words]),
      lookup(prompts.initial, pairs),
      noise,
    );
    const keys = sentences.map((words) => words.map(keyOf));
    const targets = keys.map((said) => [...said, END]);
    const { ids, offsets } = packBags(targets.map((said) => said.map((key) => this.lexicon.id(key))));
    const pairOfRow = pick(pairs, owners(offsets));
    const trails = this.pointer ? keys.map((said, i) => trailsOf(prompts.sources[pairs[i]], said)) : [];
    const { output, copy } = this.read(states, prompts, pairOfRow, trails, noise);
    const { loss } = wordLoss(output, this.output, ids, sample); // eq. 16
    if (!copy) return loss;
    const matches = targets
      .flat()
      .map((target, row) =>
        (prompts.sources[pairOfRow[row]].places.get(target) ?? []).map((at) => copy.offsets[row] + at),
      );
    const canGenerate = tf.tensor2d(
      new Float32Array(matches.map(({ length }, row) => Number(ids[row] !== 0 || !length))),
      loss.shape,
    );
    const generated = tf.mul(tf.mul(tf.exp(tf.neg(loss)), canGenerate), tf.sub(1, copy.share));
    const copied = tf.mul(sumBags(copy.attention, packBags(matches)), copy.share);
    return tf.neg(tf.log(tf.add<tf.Tensor2D>(tf.add(generated, copied), 1e-10)));
  }
}
