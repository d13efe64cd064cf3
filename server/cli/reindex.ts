import { type Home, locateHome } from '../home';
import type { Job } from '../job';
import type { IndexData } from '../recommend/index/build-index';
import type { BackendRequest } from '../sources/gpu/choose';
import { counted } from '../wording';

/** Brings the index and the stored codes up to date with the library and the model in use. */
export async function encode(backend: BackendRequest, job: Job, home = locateHome()): Promise<IndexData> {
  const { refreshIndex } = await import('../recommend/refresh-index');
  const { encodeLibrary } = await import('./encode-library');
  const index = await refreshIndex(home, job);
  await encodeLibrary(home, index, backend, job);
  return index;
}

/** Indexes a changed library now, so that the editor need not, and says what it holds. */
export async function reindex(home: Home, job: Job): Promise<string> {
  // Indexing does not pause to notice a cancel. The library is safe by now, so a signal may simply end the process.
  for (const signal of ['SIGINT', 'SIGTERM']) process.removeAllListeners(signal);
  const { drafts, citing } = await encode('auto', job, home);
  return `The library has ${counted(drafts.length, 'paper')} and ${counted(citing.length, 'citation')}.`;
}
