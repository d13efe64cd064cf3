import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { startBackend } from '../../model/runtime/backend';
import { CitationGraph } from '../../model/training/citation-graph';
import { scaledRecipe } from '../../model/training/recipe';
import { GpuError } from '../../model/runtime/packages';
import { Stepper } from '../../model/training/stepper';
import { Trainer } from '../../model/training/trainer';
import { lacks, packages } from '../runtime/backends';
import { SMALL, tinyCorpus } from './support';

const corpus = { ...tinyCorpus(), isDraft: (paper) => paper === 9 };
const newTrainer = () =>
  new Trainer(new CitationGraph(corpus, (id) => id === 'manuscript 5'), SMALL, {
    ...scaledRecipe(0.15),
    sampledWords: 64,
  });

describe.skipIf(lacks('webgpu'))('steps planned on other threads', { timeout: 60_000 }, () => {
  beforeAll(async () => void (await startBackend('webgpu', { packages })));

  test('give the very weights that one thread does, across epochs and pauses', async () => {
    const train = async (planners) => {
      const trainer = newTrainer();
      const stepper = new Stepper(trainer, planners);
      for (const end of [2, 5]) await stepper.run(end, (step) => step / 5);
      const weights = [...(await trainer.checkpoint()).tensors.values()].map(({ values }) => values());
      stepper.dispose();
      trainer.dispose();
      return { loss: stepper.loss, bytes: Buffer.concat(weights.map(({ buffer }) => Buffer.from(buffer))) };
    };
    const alone = await train(0);
    // The planners' own heaps do not have this one.
    tf.zeros([1000]);
    const planned = await train(2);
    expect(planned.loss).toBeGreaterThan(0);
    expect(planned.loss).toBe(alone.loss);
    expect(planned.bytes.equals(alone.bytes)).toBe(true);
  });

  test('fail as a GPU does, with the error of their thread, so that the CPU takes over', async () => {
    const trainer = newTrainer();
    trainer.origin.start.autocite = { ...SMALL.autocite, decoderWidth: 300 };
    const stepper = new Stepper(trainer, 2);
    const running = stepper.run(4, () => 0);
    await expect(running).rejects.toThrow(/at most 256 units/);
    await expect(running).rejects.toBeInstanceOf(GpuError);
    stepper.dispose();
  });
});
