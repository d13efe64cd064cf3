import { join } from 'node:path';
import { messageOf } from '../errors';
import type { Home } from '../home';
import type { Job } from '../job';
import { EMPTY_REVISION, libraryRevision, readLibrary } from '../library/read';
import { buildIndex, type IndexData } from './index/build-index';
import { readArrays, writeArrays } from './index/array-file';

/** The index of the library as it is now: from the cache, or built and cached. */
export async function refreshIndex(home: Home, job?: Job): Promise<IndexData> {
  const file = join(home.cache, 'index.bin');
  const cached = readArrays<IndexData>(file, await libraryRevision(home));
  if (cached) return cached;
  const progress = (done: number, total: number): void =>
    job?.report({ type: 'progress', task: 'Indexing the library', done, total });
  const data = await readLibrary(home, (contents) => buildIndex(contents, progress), job);
  if (data.revision === EMPTY_REVISION) return data;
  await writeArrays(file, data).catch((error) => {
    job?.report({
      type: 'warning',
      message: `The index could not be saved, so it will be built again next time: ${messageOf(error)}`,
    });
  });
  return data;
}
