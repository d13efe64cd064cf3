// A thread of planners.ts. It takes steps on a copy of the trainer, and sends back the kernel calls that they made.
import { parentPort, workerData } from 'node:worker_threads';
import { startRecording } from '../runtime/backend';
import { GpuDevice } from '../runtime/webgpu/gpu-device';
import { Recorder } from '../runtime/webgpu/queue';
import { CitationGraph } from './citation-graph';
import type { Order, Plan, PlannerKit } from './planners';
import { openCorpus } from './shared-corpus';
import { Trainer } from './trainer';

const { corpus, heldOut, origin, layout } = workerData as PlannerKit;
const recorder = new Recorder();
const device = new GpuDevice(recorder);
const heap = await startRecording(device);
const graph = new CitationGraph(openCorpus(corpus), (id) => heldOut.has(id));
const trainer = new Trainer(graph, origin.start, origin.recipe, origin.seed);
// The real weights are on the GPU already.
device.flush();
recorder.take();
heap.adopt(trainer.adam.state, layout);

parentPort!.on('message', ({ step, progress, room }: Order) => {
  recorder.reuse(room);
  const loss = trainer.step(step, progress);
  device.flush();
  const plan: Plan = { ...recorder.take(), loss: heap.address(loss) };
  loss.dispose();
  parentPort!.postMessage(plan, [plan.room]);
});
