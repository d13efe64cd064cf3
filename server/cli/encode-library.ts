import type { BackendName } from '../../model/runtime/packages';
import { messageOf } from '../errors';
import type { Home } from '../home';
import type { Job } from '../job';
import type { IndexData } from '../recommend/index/build-index';
import { LibraryIndex } from '../recommend/index/library-index';
import { readCodes, removeCodes, storeCodes, worthEncoding } from '../recommend/stored-codes';
import { loadModel, networksVersion } from '../recommend/stored-model';
import type { BackendRequest } from '../sources/gpu/choose';
import { onBackend } from '../sources/gpu/on-backend';
import { counted } from '../wording';

/** Stores the codes of the most cited papers; on `auto`, only if they are missing. A failure is just a warning. */
export async function encodeLibrary(
  home: Home,
  index: IndexData,
  request: BackendRequest,
  job: Job,
): Promise<void> {
  const library = new LibraryIndex(index);
  const numbers = worthEncoding(library);
  if (numbers.length === 0) return removeCodes(home);
  if (request === 'auto' && readCodes(home, library, await networksVersion(home))) return;
  const work = async (backend: BackendName): Promise<void> => {
    const { networks } = (await loadModel(home, backend)).codes;
    await storeCodes(home, library, numbers, networks, job);
    job.report({
      type: 'note',
      message: `Encoded the ${counted(numbers.length, 'most cited paper')} (${backend}).`,
    });
  };
  const events = process.argv.filter((argument) => argument === '--events');
  const command = ['library', 'encode', '--backend', request, ...events];
  // The note above names the backend; only one that fails needs explaining.
  const quietly: Job = { ...job, report: (event) => event.type === 'note' || job.report(event) };
  try {
    await onBackend(request, home, quietly, work, command);
  } catch (error) {
    job.signal.throwIfAborted();
    job.report({
      type: 'warning',
      message: `Papers will be encoded as they are needed: ${messageOf(error)}`,
    });
  }
}
