// A GPU does a step's kernels sooner than one thread can work out what they are. But that never takes the value of
// a tensor, so several threads can each work out a later step, while this one only passes their calls on.
import { on } from 'node:events';
import { availableParallelism, totalmem } from 'node:os';
import { Worker } from 'node:worker_threads';
import * as tf from '@tensorflow/tfjs-core';
import { assetPath } from '../assets';
import type { Heap, Layout } from '../runtime/heap/heap';
import { GpuError } from '../runtime/packages';
import type { GpuDevice } from '../runtime/webgpu/gpu-device';
import type { Recording } from '../runtime/webgpu/queue';
import { shareCorpus, type SharedCorpus } from './shared-corpus';
import type { Origin, Trainer } from './trainer';

export interface PlannerKit {
  corpus: SharedCorpus;
  /** The ids of papers. */
  heldOut: Set<string>;
  origin: Origin;
  layout: Layout;
}

export interface Order {
  step: number;
  progress: number;
  room: ArrayBuffer;
}

export interface Plan extends Recording {
  /** An address. */
  loss: number;
}

/** Reads the loss of a step, if it is called before the next. */
export type ReadLoss = () => Promise<Float32Array>;

const MOST_PLANNERS = 12;
/** Each has its own caches of text. With this much memory for each, they take a small share of it. */
const MEMORY_PER_PLANNER = 2 ** 32;
const STEPS_AHEAD_PER_PLANNER = 2;
const FIRST_ROOM_BYTES = 2 ** 24;
/** A step's garbage then dies young. */
const YOUNG_MEGABYTES = 96;

/** How many to start, given so many threads. The GPU's driver and the thread that feeds it need one each. */
export function plannersFor(threads = availableParallelism()): number {
  if (tf.getBackend() !== 'webgpu') return 0;
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(0, Math.min(MOST_PLANNERS, threads - 2, Math.floor(memory / MEMORY_PER_PLANNER)));
}

export class Planners {
  private readonly heap = tf.backend() as Heap;
  private readonly layout: Layout;
  private readonly rooms: ArrayBuffer[] = [];
  private readonly threads: { worker: Worker; plans: AsyncIterator<Plan[]> }[];

  constructor({ graph, origin, adam }: Trainer, count: number) {
    this.layout = this.heap.layout(adam.state);
    const workerData: PlannerKit = {
      corpus: shareCorpus(graph.corpus),
      heldOut: new Set(Array.from(graph.heldOut, (paper) => graph.paper(paper).id)),
      origin,
      layout: this.layout,
    };
    this.threads = Array.from({ length: count }, () => {
      const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_MEGABYTES };
      const worker = new Worker(assetPath('dist/planner.js'), { workerData, resourceLimits, execArgv: [] });
      // It throws the worker's error in its turn.
      return { worker, plans: on(worker, 'message') };
    });
  }

  /** Takes the steps from `first` up to `end`. After leaving the loop early, only dispose. */
  async *take(first: number, end: number, progressAt: (step: number) => number): AsyncGenerator<ReadLoss> {
    const { heap, threads } = this;
    const device = heap.device as GpuDevice;
    for (let step = first, asked = first; step < end; step++) {
      for (; asked < Math.min(end, step + STEPS_AHEAD_PER_PLANNER * threads.length); asked++) {
        const room = this.rooms.pop() ?? new ArrayBuffer(FIRST_ROOM_BYTES);
        const order: Order = { step: asked, progress: progressAt(asked), room };
        threads[asked % threads.length].worker.postMessage(order, [room]);
      }
      const next = await threads[step % threads.length].plans.next().catch((cause: Error) => {
        // Such as a lack of memory, which training on the CPU, without planners, may be spared.
        throw new GpuError(`A thread that feeds the GPU failed: ${cause.message}`, { cause });
      });
      const [plan]: Plan[] = next.value;
      tf.util.assert(
        heap.layout([]).top <= this.layout.top,
        () => 'A planned step would overwrite a newer tensor.',
      );
      device.replay(plan);
      this.rooms.push(plan.room);
      yield () => device.read(plan.loss, 1);
    }
  }

  dispose(): void {
    for (const { worker } of this.threads) void worker.terminate();
  }
}
