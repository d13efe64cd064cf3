import { setImmediate } from 'node:timers/promises';
import * as tf from '@tensorflow/tfjs-core';
import { SHIPPED_NETWORKS } from '../networks';
import { startBackend } from '../runtime/backend';
import type { Corpus } from '../types';
import { readCheckpoint, writeCheckpoint } from './checkpoint';
import { CitationGraph } from './citation-graph';
import { isHeldOut } from './held-out';
import { scaledRecipe } from './recipe';
import { Stepper, STEPS_PER_READING } from './stepper';
import { Trainer } from './trainer';

export interface TrainingProgress {
  /** From 0 to 1. */
  fraction: number;
  secondsLeft: number;
  steps: number;
  loss: number;
}

export interface Budget {
  /** Training ends sooner once it has had its epochs, since more would overfit. */
  seconds: number;
  signal?: AbortSignal;
  onProgress?(progress: TrainingProgress): void;
}

export interface TrainingOptions extends Budget {
  /** The checkpoint to start from; the shipped one by default. */
  from?: string;
  /** Written once, whole, at the end. */
  to: string;
}

/** A library with fewer edges gets smaller batches and a gentler rate, and one with more gets larger ones. */
const EDGES_PER_SCALE = 8000;
const [SMALLEST_SCALE, LARGEST_SCALE] = [0.15, 4];

/** Steps until `steps` are done or the time is up, with the learning rate following whichever is nearer. */
export async function runTrainer(
  trainer: Trainer,
  steps: number,
  { seconds, signal, onProgress }: Budget,
): Promise<void> {
  const started = performance.now();
  const elapsed = (): number => (performance.now() - started) / 1000;
  const progressAt = (step: number): number => Math.min(1, Math.max(step / steps, elapsed() / seconds));
  const stepper = new Stepper(trainer);
  const report = (fraction: number): void =>
    onProgress?.({
      fraction,
      secondsLeft: (elapsed() * (1 - fraction)) / fraction,
      steps: stepper.done,
      loss: stepper.loss,
    });
  try {
    await stepper.run(steps, progressAt, async () => {
      const fraction = progressAt(stepper.done);
      if (fraction < 1 && stepper.done % STEPS_PER_READING === 0) report(fraction);
      await setImmediate();
      signal?.throwIfAborted();
      return fraction < 1;
    });
    report(1);
    signal?.throwIfAborted();
  } finally {
    stepper.dispose();
  }
}

/** Trains both networks on the current backend, or `wasm` if there is none. Held-out papers' edges are left out. */
export async function trainNetworks(
  corpus: Corpus,
  { from = SHIPPED_NETWORKS, to, ...budget }: TrainingOptions,
): Promise<void> {
  const started = performance.now();
  if (!tf.getBackend()) await startBackend();
  const graph = new CitationGraph(corpus, isHeldOut);
  if (graph.edges.length === 0) throw new Error('There are no citations to train on.');
  const recipe = scaledRecipe(
    Math.max(SMALLEST_SCALE, Math.min(LARGEST_SCALE, graph.edges.length / EDGES_PER_SCALE)),
  );
  const trainer = new Trainer(graph, await readCheckpoint(from), recipe);
  try {
    const seconds = Math.max(0, budget.seconds - (performance.now() - started) / 1000);
    await runTrainer(trainer, recipe.epochs * trainer.stepsPerEpoch, { ...budget, seconds });
    await writeCheckpoint(to, await trainer.checkpoint());
  } finally {
    trainer.dispose();
  }
}
