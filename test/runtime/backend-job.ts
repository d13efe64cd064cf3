// A command like `autocite train`: backend-job.ts BACKEND PLOT. Its first process passes for Electron.
import { once } from 'node:events';
import * as tf from '@tensorflow/tfjs-core';
import { runJob } from '../../server/cli/run-job';
import { locateHome } from '../../server/home';
import { onBackend } from '../../server/sources/gpu/on-backend';

const [request, plot] = process.argv.slice(2);
const isElectron = !process.send;
if (isElectron) Object.assign(process.versions, { electron: '39.0.0' });

await runJob({ events: true }, (job) =>
  onBackend(request as never, locateHome(), job, async () => {
    if (tf.getBackend() === 'webgpu') {
      if (plot === 'overflows') tf.fill([2 ** 31], 0);
      if (plot === 'crashes') process.kill(process.pid, 'SIGKILL');
      if (plot === 'cancelled') {
        const working = setInterval(() => {}, 1000);
        process.kill(process.ppid, 'SIGTERM');
        await once(job.signal, 'abort');
        clearInterval(working);
        job.signal.throwIfAborted();
      }
    }
    const [sum] = await tf.add(1, 2).data();
    job.report({
      type: 'result',
      message: `${sum} on ${tf.getBackend()} in ${isElectron ? 'Electron' : 'Node'}`,
    });
  }),
);
