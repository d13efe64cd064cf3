// A worker thread that loads or builds the library's index, so that the server answers meanwhile.
import { parentPort, workerData } from 'node:worker_threads';
import type { Home } from '../home';
import { buffersOf } from './index/array-file';
import { isInFile } from './index/file-bytes';
import { cachedIndex, refreshIndex } from './refresh-index';

const home = workerData as Home;
const fresh = await refreshIndex(home);
// One that was just built has its texts in memory, which the server can do without.
const data = isInFile(fresh.records.bytes) ? fresh : (cachedIndex(home, fresh.revision) ?? fresh);
parentPort?.postMessage(data, buffersOf(data));
