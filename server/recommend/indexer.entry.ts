// A worker thread that loads or builds the library's index, so that the server answers meanwhile.
import { parentPort, workerData } from 'node:worker_threads';
import type { Home } from '../home';
import { buffersOf } from './index/array-file';
import { refreshIndex } from './refresh-index';

const data = await refreshIndex(workerData as Home);
parentPort?.postMessage(data, buffersOf(data));
