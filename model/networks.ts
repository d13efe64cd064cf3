// Both networks as the product uses them, loaded from a checkpoint.
import * as tf from '@tensorflow/tfjs-core';
import { assetPath } from './assets';
import { AutoCite } from './autocite/autocite';
import { beamSearch } from './autocite/beam-search';
import type { Prompts } from './autocite/decoder';
import { keyOf, wordsOf } from './autocite/lexicon';
import { packSide, tensorsOf, unpackSide } from './autocite/paper-code';
import { resemblances } from './autocite/resemblance';
import { Runs } from './autocite/side';
import { contextOf, Ncn, NO_CONTEXT, titleOf } from './ncn/ncn';
import { type BackendName, startBackend } from './runtime/backend';
import { discard } from './runtime/discard';
import { type Checkpoint, readCheckpoint } from './training/checkpoint';
import { QUIET } from './training/noise';
import { Parameters } from './training/parameters';
import type {
  DecodedSentence,
  GraphNode,
  LinkQuery,
  LinkScores,
  Networks,
  PaperCode,
  WritingQuery,
} from './types';

export const SHIPPED_NETWORKS = assetPath('model/weights/networks.bin');

const BEAM_WIDTH = 3;

/** `tf.tidy` for a result that holds no tensor, which then need not be searched for any. */
function tidily<T>(compute: () => T): T {
  let result!: T;
  tf.tidy(() => void (result = compute()));
  return result;
}

export class LoadedNetworks implements Networks {
  readonly autocite: AutoCite;
  readonly ncn: Ncn;
  private readonly parameters: Parameters;

  constructor(
    checkpoint: Checkpoint,
    readonly version: string,
  ) {
    this.parameters = new Parameters(checkpoint.tensors);
    this.autocite = new AutoCite(this.parameters, checkpoint);
    this.ncn = new Ncn(this.parameters, checkpoint.ncn);
    this.parameters.seal();
  }

  encode(papers: readonly GraphNode[]): PaperCode[] {
    if (papers.length === 0) return [];
    return tidily(() => {
      const { tensors, pack } = this.encoding(papers);
      return pack(tensors.map((tensor) => tensor.dataSync()));
    });
  }

  async encodeAnywhere(papers: readonly GraphNode[]): Promise<PaperCode[]> {
    const { tensors, pack } = tidily(() => {
      const encoding = this.encoding(papers);
      encoding.tensors.forEach(tf.keep);
      return encoding;
    });
    try {
      return pack(await Promise.all(tensors.map((tensor) => tensor.data())));
    } finally {
      tf.dispose(tensors);
    }
  }

  /** The tensors that hold the papers' codes, and how to make the codes from their values. */
  private encoding(papers: readonly GraphNode[]): {
    tensors: tf.Tensor2D[];
    pack(values: tf.TypedArray[]): PaperCode[];
  } {
    const titles = papers.map(titleOf);
    const side = this.autocite.encodeInner(papers, QUIET);
    return {
      tensors: [this.ncn.likelihood(NO_CONTEXT, titles), ...tensorsOf(side)],
      pack: ([baselines, ...values]) =>
        packSide(
          side,
          values as Float32Array[],
          titles.map(({ pieces, authors }, i) => [pieces, authors, [baselines[i]]]),
        ),
    };
  }

  score(query: LinkQuery, papers: readonly PaperCode[]): LinkScores {
    if (papers.length === 0) return { autocite: new Float32Array() };
    return tidily(() => {
      const { side: inner, extras } = unpackSide(papers, this.autocite.config.width);
      const outer = this.autocite.encodeOuter([query], QUIET);
      const autocite = this.autocite
        .links(outer, inner, this.autocite.importance(outer, inner), QUIET)
        .dataSync<'float32'>();
      const parts = resemblances(outer, inner);
      if (!query.sentence) return { autocite, parts };
      const given = this.ncn
        .likelihood(
          contextOf(query),
          extras.map(([pieces, authors]) => ({ pieces, authors })),
        )
        .dataSync<'float32'>();
      // Some titles are likely anywhere. What counts is how much likelier the sentence makes them.
      return { autocite, parts, ncn: given.map((likelihood, i) => likelihood - extras[i][2][0]) };
    });
  }

  prompts({ manuscript, paper, names, before }: WritingQuery): Prompts {
    const { autocite } = this;
    const [outer, inner] = [
      autocite.encodeOuter([{ manuscript, before }], QUIET),
      autocite.encodeInner([paper], QUIET),
    ];
    return autocite.prompts(
      outer,
      inner,
      autocite.importance(outer, inner),
      [{ outer: 0, inner: 0, paper, names }],
      QUIET,
    );
  }

  write(query: WritingQuery, prefixes: readonly string[]): DecodedSentence[] {
    return tidily(() => beamSearch(this.autocite.decoder, this.prompts(query), prefixes, BEAM_WIDTH));
  }

  likelihood(query: WritingQuery, texts: readonly string[]): number[] {
    if (texts.length === 0) return [];
    const { decoder } = this.autocite;
    const sentences = texts.map(wordsOf);
    return tidily(() => {
      const prompts = this.prompts(query);
      const terms = decoder.surprise(prompts, new Int32Array(texts.length), sentences, QUIET);
      const sums = Runs.ofLengths(sentences.map(({ length }) => length + 1))
        .sum(terms)
        .dataSync();
      const copyable = new Set(prompts.sources[0]?.words.map(({ key }) => key));
      return sentences.map((words, i) => {
        // UNKNOWN stands for at least as many words as the lexicon has.
        const unknown = words.filter(
          (word) => !decoder.lexicon.id(word) && !copyable.has(keyOf(word)),
        ).length;
        return -(sums[i] + unknown * Math.log(decoder.lexicon.words.length)) / (words.length + 1);
      });
    });
  }

  dispose(): void {
    this.parameters.dispose();
  }
}

/** Makes `backend` the current one, as it must be whenever they are used. Throws on a damaged file. */
export async function loadNetworks(
  file = SHIPPED_NETWORKS,
  backend: BackendName = 'wasm',
): Promise<Networks> {
  const [checkpoint] = await Promise.all([readCheckpoint(file), startBackend(backend)]);
  const networks = new LoadedNetworks(checkpoint, checkpoint.version);
  discard(checkpoint.bytes);
  return networks;
}
