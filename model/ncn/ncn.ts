// The Neural Citation Network scores a paper by how well the citing sentence and both sets of authors predict its
// title. Attention feeds the output layer and not the GRU's next step, so a whole title is read in one pass.
import * as tf from '@tensorflow/tfjs-core';
import { around, AUTHOR_BUCKETS, authorBuckets, PIECES, titleIds } from '../autocite/passages';
import { pretrained, unitRows } from '../autocite/pooling';
import { Runs } from '../autocite/side';
import { owners, packBags, pick, range } from '../runtime/bags';
import { type CellWeights, gru } from '../runtime/ops/recurrent';
import { lookup, softmaxOfRuns, sumBags } from '../runtime/ops/rows';
import { type OutputLayer, targetLogits, wordLoss, type WordSample } from '../runtime/ops/word-loss';
import { END_ID, START_ID } from '../text/wordpiece';
import { type Noise, QUIET } from '../training/noise';
import { constant, diagonal, type Layer, type Parameters, uniform } from '../training/parameters';
import type { LinkQuery, PaperText } from '../types';
import type { NcnConfig } from './config';
import { Tdnn } from './tdnn';

/** A citing sentence or a title, as word pieces, with its authors. */
export interface Utterance {
  pieces: readonly number[];
  authors: readonly number[];
}

const CONTEXT_WINDOW = [20, 11] as const;
const MOST_AUTHORS = 5;
const NORMALISER_WEIGHT = 0.1;

const authorsOf = (paper: PaperText): number[] => authorBuckets(paper).slice(0, MOST_AUTHORS);
export const NO_CONTEXT: Utterance = { pieces: [], authors: [] };
export const titleOf = (paper: PaperText): Utterance => ({
  pieces: titleIds(paper),
  authors: authorsOf(paper),
});
export const contextOf = ({ sentence = '', manuscript }: LinkQuery): Utterance => ({
  pieces: around(sentence, CONTEXT_WINDOW),
  authors: authorsOf(manuscript),
});

export class Ncn {
  private readonly output: OutputLayer;
  private readonly context: Tdnn;
  private readonly authors?: { table: tf.Tensor2D; citing: Tdnn; cited: Tdnn };
  private readonly cell: () => CellWeights;
  private readonly attention: { state: Layer; memory: tf.Tensor2D; score: tf.Tensor2D };
  private readonly join: Layer;
  private readonly skip?: Layer;

  constructor(parameters: Parameters, config: NcnConfig) {
    const { width } = config;
    // One table serves the context, the title and the output.
    this.output = {
      words: parameters.matrix('ncn.pieces', PIECES, width, {
        start: config.pretrained ? pretrained : uniform(0.1),
      }),
      bias: parameters.matrix('ncn.bias', PIECES, 1, { kind: 'scalars', start: constant(-Math.log(PIECES)) }),
    };
    this.context = new Tdnn(parameters, 'ncn.context', [4, 4, 5], width);
    if (config.authors) {
      const [citing, cited] = ['citing', 'cited'].map(
        (role) => new Tdnn(parameters, `ncn.${role}`, [1, 2], width),
      );
      this.authors = {
        table: parameters.matrix('ncn.authors', AUTHOR_BUCKETS, width, { start: uniform(0.03) }),
        citing,
        cited,
      };
    }
    this.cell = parameters.cell('ncn.gru', 3, width, width, 4);
    this.attention = {
      state: parameters.layer('ncn.attention.state', width, width),
      memory: parameters.matrix('ncn.attention.memory', width, width),
      score: parameters.matrix('ncn.attention.score', width, 1),
    };
    this.join = parameters.layer('ncn.join', 2 * width, width);
    if (config.pretrained) this.skip = parameters.layer('ncn.skip', width, width, { start: diagonal(8) });
  }

  /** The state that predicts each piece of each title and its end. `asker` names each title's context. */
  private decode(
    contexts: readonly Utterance[],
    titles: readonly Utterance[],
    asker: Int32Array,
    noise: Noise,
  ): { states: tf.Tensor2D; targets: Int32Array; runs: Runs } {
    const { words } = this.output;
    const { authors, attention } = this;
    const pieces = contexts.map((context) => context.pieces);
    const asked = [
      ...this.context.encode(words, pieces),
      ...(authors?.citing.encode(
        authors.table,
        contexts.map((context) => context.authors),
      ) ?? []),
    ];
    const cited =
      authors?.cited.encode(
        authors.table,
        titles.map((title) => title.authors),
      ) ?? [];
    // s: vector j of title i is row j * titles + i.
    const memory = noise.apply(
      tf.concat([...asked.map((vectors) => lookup(vectors, asker)), ...cited]),
      'decoder',
    );
    const slots = range(asked.length + cited.length);

    const inputs = packBags(titles.map((title) => [START_ID, ...title.pieces]));
    const runs = new Runs(inputs.offsets);
    const hidden = gru(words, inputs, this.cell()); // [pieces, width]
    const visible = packBags(
      Array.from(runs.owner, (title) => slots.map((slot) => slot * titles.length + title)),
    );
    // α = softmax(v · tanh(W h + U s)), c = Σ α s
    const energies = tf.tanh(
      tf.add<tf.Tensor2D>(
        lookup(attention.state(hidden), owners(visible.offsets)),
        lookup(tf.matMul(memory, attention.memory), visible.ids),
      ),
    );
    const attended = sumBags(
      memory,
      visible,
      softmaxOfRuns(tf.matMul(energies, attention.score), visible.offsets),
    );
    let states = this.join(noise.apply(tf.concat([hidden, attended], 1), 'decoder'));
    if (this.skip)
      states = tf.add(
        states,
        lookup(this.skip(unitRows(sumBags(words, packBags(pieces)))), pick(asker, runs.owner)),
      );
    return { states, targets: packBags(titles.map((title) => [...title.pieces, END_ID])).ids, runs };
  }

  /** The mean surprise of a piece, for titles that each follow their own context. */
  loss(
    contexts: readonly Utterance[],
    titles: readonly Utterance[],
    noise: Noise,
    sample?: WordSample,
  ): tf.Scalar {
    const { states, targets } = this.decode(contexts, titles, range(titles.length), noise);
    const { loss, logit } = wordLoss(states, this.output, targets, sample);
    // Keeping the softmax's denominator near one lets scoring do without it.
    return tf.mean(tf.add(loss, tf.mul(tf.square(tf.add(loss, logit)), NORMALISER_WEIGHT)));
  }

  /** [titles, 1]: the mean log-probability of a piece. */
  likelihood(context: Utterance, titles: readonly Utterance[]): tf.Tensor2D {
    return tf.tidy(() => {
      const { states, targets, runs } = this.decode([context], titles, new Int32Array(titles.length), QUIET);
      const lengths = titles.map(({ pieces }) => pieces.length + 1);
      return tf.div(
        runs.sum(targetLogits(states, this.output, targets)),
        tf.tensor2d(lengths, [titles.length, 1]),
      );
    });
  }
}
