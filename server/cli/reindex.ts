import type { Home } from '../home';
import type { Job } from '../job';
import { counted } from '../wording';

/** Indexes a changed library now, so that the editor need not, and says what it holds. */
export async function reindex(home: Home, job: Job): Promise<string> {
  // Indexing does not pause to notice a cancel. The library is safe by now, so a signal may simply end the process.
  for (const signal of ['SIGINT', 'SIGTERM']) process.removeAllListeners(signal);
  const { refreshIndex } = await import('../recommend/refresh-index');
  const { encodeLibrary } = await import('./encode-library');
  const index = await refreshIndex(home, job);
  await encodeLibrary(home, index, 'auto', job);
  const { drafts, citing } = index;
  return `The library has ${counted(drafts.length, 'paper')} and ${counted(citing.length, 'citation')}.`;
}
