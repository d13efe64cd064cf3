// The AutoCite paper's protocol: link AUC, and the perplexity and BLEU of the test edges' sentences.
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs-core';
import type { AutoCite, Encoded } from '../../model/autocite/autocite';
import type { Importance } from '../../model/autocite/co-attention';
import { range } from '../../model/runtime/bags';
import { CitationGraph } from '../../model/training/citation-graph';
import { QUIET } from '../../model/training/noise';
import { Random } from '../../model/training/random';
import { wholeTarget } from '../../model/training/targets';
import type { GraphNode, Networks } from '../../model/types';
import { corpusOf, type Edge, type Network, readEdges, readNetwork } from './network';

type Ends = Pick<Edge, 'citing' | 'cited'>;

const BLOCK = 64;
/** Each test edge meets this many draws of its one negative, which steadies the figure without moving it. */
const NEGATIVE_DRAWS = 2;

/** Words as the PyTorch yardstick splits them, with our markers kept. */
const yardstickWords = (text: string): string =>
  (text.match(/\[(?:CITE|OTHER)\]|[\p{L}\p{N}_]+/gu) ?? []).join(' ');

/** With `asYardstick` punctuation is dropped, so that perplexities can be compared with the yardstick's. */
export function readProtocol(folder: string, asYardstick = false): Protocol {
  const network = readNetwork(folder);
  const test = readEdges(join(folder, 'test-edges.jsonl.gz'), network.numbers);
  if (asYardstick) for (const edge of [...network.edges, ...test]) edge.text = yardstickWords(edge.text);
  return new Protocol(network, test);
}

function auc(positives: number[], negatives: number[]): number {
  const all = [
    ...positives.map((score) => ({ score, isTrue: true })),
    ...negatives.map((score) => ({ score, isTrue: false })),
  ];
  let [below, wins] = [0, 0];
  // A tie counts against the model.
  for (const { isTrue } of all.sort((a, b) => a.score - b.score || Number(b.isTrue) - Number(a.isTrue)))
    if (isTrue) wins += below;
    else below++;
  return wins / positives.length / negatives.length;
}

function bleu(made: readonly string[], truth: readonly string[], order: number): number {
  if (made.length < order) return 0;
  const grams = (items: readonly string[], n: number): string[] =>
    items.slice(n - 1).map((_, i) => items.slice(i, i + n).join(' '));
  let product = 1;
  for (let n = 1; n <= order; n++) {
    const left = grams(truth, n);
    const shared = grams(made, n).filter((gram) => left.includes(gram) && left.splice(left.indexOf(gram), 1));
    product *= shared.length / (made.length - n + 1);
  }
  return Math.min(1, Math.exp(1 - truth.length / made.length)) * product ** (1 / order);
}

export class Protocol {
  /** All of the library's edges, and none of the test's. */
  readonly graph: CitationGraph;

  constructor(
    readonly network: Network,
    readonly test: readonly Edge[],
  ) {
    this.graph = new CitationGraph(corpusOf(network));
  }

  private node(paper: number, role: 'citing' | 'cited'): GraphNode {
    return this.graph.node(paper, role, { references: 16, citers: 16, contexts: 16 }, new Random(paper));
  }

  private async inBlocks<T extends Ends>(
    autocite: AutoCite,
    pairs: readonly T[],
    measure: (block: T[], sides: [Encoded, Encoded, Importance], papers: GraphNode[]) => tf.Tensor,
  ): Promise<Float32Array[]> {
    const results = [];
    for (let start = 0; start < pairs.length; start += BLOCK) {
      const block = pairs.slice(start, start + BLOCK);
      const values = tf.tidy(() => {
        const papers = block.map(({ cited }) => this.node(cited, 'cited'));
        const outer = autocite.encodeOuter(
          block.map(({ citing }) => ({ manuscript: this.node(citing, 'citing') })),
          QUIET,
        );
        const inner = autocite.encodeInner(papers, QUIET);
        return measure(block, [outer, inner, autocite.importance(outer, inner)], papers);
      });
      results.push(await values.data<'float32'>());
      values.dispose();
    }
    return results;
  }

  private async scores(autocite: AutoCite, pairs: readonly Ends[]): Promise<number[]> {
    const squares = await this.inBlocks(autocite, pairs, (_, sides) => autocite.links(...sides, QUIET));
    return squares.flatMap((all) => [...all.filter((_, cell) => cell % (Math.sqrt(all.length) + 1) === 0)]);
  }

  /** A negative has one end replaced by a uniformly drawn paper that has held that role. */
  async auc(autocite: AutoCite): Promise<{ auc: number; aucWithoutTwins: number }> {
    const random = new Random();
    const [citing, cited] = [this.graph.corpus.citing, this.graph.corpus.cited].map((ends) => [
      ...new Set(ends),
    ]);
    const corrupt = (edge: Ends): Ends =>
      random.chance(0.5)
        ? { ...edge, citing: citing[random.below(citing.length)] }
        : { ...edge, cited: cited[random.below(cited.length)] };
    const positives = await this.scores(autocite, this.test);
    const negatives = await this.scores(
      autocite,
      this.test.flatMap((edge) => Array.from({ length: NEGATIVE_DRAWS }, () => corrupt(edge))),
    );
    const single = (scores: number[], draws: number): number[] =>
      scores.filter((_, i) => !this.test[Math.floor(i / draws)].twin);
    return {
      auc: auc(positives, negatives),
      aucWithoutTwins: auc(single(positives, 1), single(negatives, NEGATIVE_DRAWS)),
    };
  }

  /** Under the full softmax, twins included. */
  async perplexity(autocite: AutoCite): Promise<number> {
    const blocks = await this.inBlocks(autocite, this.test, (block, sides, papers) => {
      const prompts = autocite.prompts(
        ...sides,
        papers.map((paper, i) => ({ outer: i, inner: i, paper, names: [] })),
        QUIET,
      );
      return autocite.decoder.surprise(
        prompts,
        range(block.length),
        block.map(({ text }) => wholeTarget(text)),
        QUIET,
      );
    });
    const terms = blocks.flatMap((block) => [...block]);
    return Math.exp(terms.reduce((sum, term) => sum + term) / terms.length);
  }

  /** BLEU-1 to 4 in percent, over words and over characters, on the first `count` test edges without a twin. */
  bleu(networks: Networks, count: number): Record<'wordBleu' | 'charBleu', number[]> {
    const words = (text: string): string[] =>
      text
        .replace(/\[(?:CITE|OTHER)\]/g, ' ')
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu) ?? [];
    const pairs = this.test
      .filter(({ twin }) => !twin)
      .slice(0, count)
      .map(({ citing, cited, text }) => {
        const [best] = networks.write(
          { manuscript: this.node(citing, 'citing'), paper: this.node(cited, 'cited'), names: [] },
          [''],
        );
        return [words(best?.text ?? ''), words(text)];
      });
    const means = (units: (words: string[]) => string[]): number[] =>
      [1, 2, 3, 4].map(
        (order) =>
          (100 * pairs.reduce((sum, [made, truth]) => sum + bleu(units(made), units(truth), order), 0)) /
          pairs.length,
      );
    return { wordBleu: means((list) => list), charBleu: means((list) => [...list.join(' ')]) };
  }
}
