import type { LinkLoss } from '../autocite/link';
import type { DropRates } from './noise';
import type { Kind } from './parameters';

/** How the networks are trained. */
export interface Recipe {
  /**
   * `published`: each edge serves both tasks, against uniformly drawn papers, with the rest of the graph in view.
   * `ours`: edges are posed as an author would meet them, against the other papers of their batch, and the decoder
   * has a batch of its own, of sentences worth learning from.
   */
  batches: 'published' | 'ours';
  linkLoss: LinkLoss;
  /** Which sentences the decoder learns. */
  targets: 'plain' | 'all';
  /** Edges a step. */
  batchSize: number;
  /** With our batches, the decoder's sentences and NCN's titles a step. */
  sentences: number;
  titles: number;
  /** Training ends here, if the time budget has not ended it. */
  epochs: number;
  learningRate: number;
  /** The rate falls to zero by the end. */
  decays: boolean;
  /** Multiplies the rate. */
  paces: Partial<Record<Kind, number>>;
  /** Eq. 18: the weight of the generation loss, λ and γ. A loss with a weight of zero is not computed. */
  generationWeight: number;
  linkWeight: number;
  l2: number;
  dropRates: DropRates;
  /** The most words in the decoder's lexicon. */
  lexiconSize: number;
  /** How many words stand in for the vocabulary in a step's softmax. */
  sampledWords: number;
  /** A paper has a residual if this many papers cite it, and there are at most so many. */
  residuals: { citations: number; most: number };
}

export const PUBLISHED_RECIPE: Recipe = {
  batches: 'published',
  linkLoss: 'sigmoid',
  targets: 'all',
  batchSize: 128,
  sentences: 0,
  titles: 0,
  epochs: 50,
  learningRate: 3e-3,
  decays: false,
  paces: {},
  generationWeight: 1,
  linkWeight: 0.05,
  l2: 5e-4,
  dropRates: { pieces: 0, residuals: 0, links: 0.4, decoder: 0 },
  lexiconSize: 10_000,
  sampledWords: 1536,
  residuals: { citations: 0, most: Infinity },
};

export const OUR_RECIPE: Recipe = {
  ...PUBLISHED_RECIPE,
  batches: 'ours',
  linkLoss: 'softmax',
  targets: 'plain',
  sentences: 48,
  titles: 64,
  epochs: 3,
  decays: true,
  paces: { pieces: 2, pieceWeights: 3, residuals: 0.3, projections: 0.1, scalars: 5 },
  linkWeight: 1,
  l2: 0,
  dropRates: { pieces: 0.25, residuals: 0.5, links: 0, decoder: 0.2 },
  lexiconSize: 5000,
  sampledWords: 640,
  residuals: { citations: 20, most: 1200 },
};

/** Our recipe with batches `scale` times the size. A larger batch holds harder negatives; a small library needs its steps. */
export function scaledRecipe(scale: number): Recipe {
  const { batchSize, sentences, titles, learningRate } = OUR_RECIPE;
  const [edges, targets, asked] = [batchSize, sentences, titles].map((size) => Math.ceil(size * scale));
  return {
    ...OUR_RECIPE,
    batchSize: edges,
    sentences: targets,
    titles: asked,
    learningRate: learningRate * Math.min(scale, Math.cbrt(scale)),
  };
}
