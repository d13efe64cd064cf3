import { join } from 'node:path';
import { messageOf } from '../errors';
import type { Home } from '../home';
import type { Job } from '../job';
import { EMPTY_REVISION, libraryRevision, readLibrary } from '../library/read';
import { buildIndex, type IndexData } from './index/build-index';
import { readArrays } from './index/array-file';
import { discard, replaceRevision, revisionFile } from './index/revision-folder';

const folderOf = (home: Home): string => join(home.cache, 'index');

/** The papers' records and sentences are a third of an index, and a request reads those of a few dozen papers. */
export function cachedIndex(home: Home, revision: string): IndexData | undefined {
  return readArrays<IndexData>(revisionFile(folderOf(home), revision), revision, ['records', 'sentences']);
}

/** The index of the library as it is now: from the cache, or built and cached. */
export async function refreshIndex(home: Home, job?: Job): Promise<IndexData> {
  const cached = cachedIndex(home, await libraryRevision(home));
  if (cached) return cached;
  const progress = (done: number, total: number): void =>
    job?.report({ type: 'progress', task: 'Indexing the library', done, total });
  const data = await readLibrary(home, (contents) => buildIndex(contents, progress), job);
  const isCurrent = async (): Promise<boolean> => (await libraryRevision(home)) === data.revision;
  const saving =
    data.revision === EMPTY_REVISION
      ? discard(folderOf(home))
      : replaceRevision(folderOf(home), data, isCurrent);
  await saving.catch((error) => {
    job?.report({
      type: 'warning',
      message: `The index could not be saved, so it will be built again next time: ${messageOf(error)}`,
    });
  });
  return data;
}
