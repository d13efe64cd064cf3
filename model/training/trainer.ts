import * as tf from '@tensorflow/tfjs-core';
import { AutoCite } from '../autocite/autocite';
import type { AutoCiteConfig } from '../autocite/config';
import { frequencyOfRank } from '../autocite/decoder';
import { linkLoss } from '../autocite/link';
import { PIECES, titleIds } from '../autocite/passages';
import type { NcnConfig } from '../ncn/config';
import { contextOf, Ncn, NO_CONTEXT, titleOf } from '../ncn/ncn';
import { Adam } from '../runtime/adam';
import { range } from '../runtime/bags';
import { type WordSample, wordSampler } from '../runtime/ops/word-loss';
import { END_ID } from '../text/wordpiece';
import { type Batch, Batches } from './batches';
import type { Checkpoint, Design } from './checkpoint';
import type { CitationGraph } from './citation-graph';
import { Noise } from './noise';
import { Parameters } from './parameters';
import { PublishedBatches } from './published-batches';
import { Random } from './random';
import type { Recipe } from './recipe';
import { Targets } from './targets';

/** A checkpoint to go on from, or the configurations of new networks. */
export type Start = Checkpoint | { autocite: AutoCiteConfig; ncn: NcnConfig };

/** With the graph, all that it takes to make a trainer that has the same variables and takes the same steps. */
export interface Origin {
  start: Design;
  recipe: Recipe;
  seed: number;
}

const CLIP_NORM = 5;
const WARM_UP_STEPS = 10;
const TITLES_FOR_SAMPLER = 4000;
/** NCN also learns how likely a title is with no context, which its scores are measured against. */
const NO_CONTEXT_SHARE = 0.1;

/** The best-cited papers, then those that had a residual before. */
function choosePapers(
  graph: CitationGraph,
  known: readonly string[],
  { citations, most }: Recipe['residuals'],
): string[] {
  const count = (paper: number): number => graph.citers(paper).length;
  const cited = range(graph.corpus.paperCount)
    .filter((paper) => count(paper) >= citations)
    .sort((a, b) => count(b) - count(a));
  return [...new Set([...Array.from(cited, (paper) => graph.paper(paper).id), ...known])].slice(0, most);
}

/** Both networks on the current backend, with what it takes to improve them one step at a time. */
export class Trainer {
  readonly autocite: AutoCite;
  readonly ncn: Ncn;
  readonly stepsPerEpoch: number;
  readonly origin: Origin;
  readonly adam: Adam;
  private readonly design: Design;
  private readonly parameters: Parameters;
  private readonly random: Random;
  private readonly noise: Noise;
  private readonly targets: Targets;
  private readonly batches: Batches;
  private readonly linkBatches: Batches | PublishedBatches;
  private readonly order: Int32Array;
  private readonly sampleWords: (random: number) => WordSample;
  private readonly samplePieces: (random: number) => WordSample;
  private epoch?: number;

  constructor(
    readonly graph: CitationGraph,
    start: Start,
    private readonly recipe: Recipe,
    seed = 1,
  ) {
    const { papers, words, tensors } = { papers: [], words: [], tensors: undefined, ...start };
    this.origin = { start: { autocite: start.autocite, ncn: start.ncn, papers, words }, recipe, seed };
    this.random = new Random(seed);
    this.targets = new Targets(graph, recipe.targets, this.random);
    this.design = {
      autocite: start.autocite,
      ncn: start.ncn,
      papers: choosePapers(graph, papers, recipe.residuals),
      words: this.targets.lexicon(words, recipe.lexiconSize),
    };
    this.parameters = new Parameters(tensors);
    this.autocite = new AutoCite(this.parameters, this.design);
    this.ncn = new Ncn(this.parameters, start.ncn);
    this.parameters.seal();
    this.stepsPerEpoch = Math.max(1, Math.floor(graph.edges.length / recipe.batchSize));
    this.noise = new Noise(recipe.dropRates, this.random);
    this.batches = new Batches(graph, this.random);
    this.linkBatches =
      recipe.batches === 'ours'
        ? this.batches
        : new PublishedBatches(graph, start.autocite, this.targets, this.random);
    this.order = graph.edges.slice();
    const { kinds } = this.parameters;
    this.adam = new Adam([...kinds.keys()], {
      clipNorm: CLIP_NORM,
      l2: () => recipe.l2,
      pace: (variable) => recipe.paces[kinds.get(variable)!] ?? 1,
    });
    this.sampleWords = wordSampler(
      this.design.words.map((_, rank) => frequencyOfRank(rank)),
      recipe.sampledWords,
    );
    this.samplePieces = wordSampler(this.pieceCounts(), recipe.sampledWords);
  }

  private pieceCounts(): Float32Array {
    const { graph } = this;
    const counts = new Float32Array(PIECES).fill(0.3);
    for (const edge of this.random.sample(graph.edges, this.recipe.titles ? TITLES_FOR_SAMPLER : 0))
      for (const id of [...titleIds(graph.paper(graph.corpus.cited[edge])), END_ID]) counts[id]++;
    return counts;
  }

  /** Eq. 18's first two terms. The optimiser adds the third. */
  private autociteLosses({ queries, papers, labels, targets }: Batch): tf.Scalar[] {
    const { autocite, noise, recipe } = this;
    const [links, writes] = [
      recipe.linkWeight > 0 ? labels : undefined,
      targets.length > 0 && recipe.generationWeight > 0,
    ];
    if (!links && !writes) return [];
    const [outer, inner] = [autocite.encodeOuter(queries, noise), autocite.encodeInner(papers, noise)];
    const importance = autocite.importance(outer, inner);
    const losses: tf.Scalar[] = [];
    if (links)
      losses.push(
        tf.mul(
          linkLoss(autocite.links(outer, inner, importance, noise), links, recipe.linkLoss),
          recipe.linkWeight,
        ),
      );
    if (writes) {
      const prompts = autocite.prompts(outer, inner, importance, targets, noise);
      const surprise = autocite.decoder.surprise(
        prompts,
        range(targets.length),
        targets.map(({ words }) => words),
        noise,
        this.sampleWords(this.random.uniform()),
      );
      losses.push(tf.mul(tf.mean(surprise), recipe.generationWeight));
    }
    return losses;
  }

  private ncnLosses({ queries, papers, answers }: Batch): tf.Scalar[] {
    const rows = answers
      .flatMap((_, row) => (queries[row].sentence ? [row] : []))
      .slice(0, this.recipe.titles);
    if (rows.length === 0) return [];
    const contexts = rows.map((row) =>
      this.random.chance(NO_CONTEXT_SHARE) ? NO_CONTEXT : contextOf(queries[row]),
    );
    const titles = rows.map((row) => titleOf(papers[answers[row]]));
    return [this.ncn.loss(contexts, titles, this.noise, this.samplePieces(this.random.uniform()))];
  }

  private edgesOf(step: number): number[] {
    const { order, stepsPerEpoch, recipe } = this;
    const epoch = Math.floor(step / stepsPerEpoch);
    if (epoch !== this.epoch) {
      order.set(this.graph.edges);
      new Random().restart(`epoch ${epoch} of ${this.origin.seed}`).shuffle(order);
      this.epoch = epoch;
    }
    const first = (step % stepsPerEpoch) * recipe.batchSize;
    return [...order.subarray(first, first + recipe.batchSize)];
  }

  /**
   * Takes the step of that number, whose draws depend on no other's. `progress` runs from 0 to 1 over the whole
   * training. The caller disposes the loss.
   */
  step(step: number, progress: number): tf.Scalar {
    const { recipe, batches } = this;
    this.random.restart(`step ${step} of ${this.origin.seed}`);
    this.adam.steps = step;
    const main = this.linkBatches.links(this.edgesOf(step));
    const all =
      recipe.sentences > 0 ? [main, batches.sentences(this.targets.draw(recipe.sentences))] : [main];
    const schedule = recipe.decays ? Math.min(1, (step + 1) / WARM_UP_STEPS) * (1 - progress) : 1;
    return this.adam.step(
      () =>
        [...all.flatMap((batch) => this.autociteLosses(batch)), ...this.ncnLosses(main)].reduce((sum, loss) =>
          tf.add(sum, loss),
        ),
      recipe.learningRate * schedule,
    );
  }

  async checkpoint(): Promise<Checkpoint> {
    return { ...this.design, tensors: new Map(await this.parameters.export()) };
  }

  dispose(): void {
    this.adam.dispose();
    this.parameters.dispose();
  }
}
