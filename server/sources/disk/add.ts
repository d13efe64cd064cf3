import { existsSync } from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';
import { messageOf, UserError } from '../../errors';
import type { Home } from '../../home';
import type { Job } from '../../job';
import { LibraryError } from '../../library/database';
import type { Source, SourceBatch } from '../../library/records';
import { listSources, withDependants } from '../../library/sources';
import { ensureWritable, removeSources, replaceSource, type Outcome } from '../../library/write';
import { absolutePath, isWithin } from '../../paths';
import { Discovery } from './discover';
import { NotASource, type Import } from './import';

export interface AddOptions {
  /** What the manuscripts and PDFs are, instead of what they look like. */
  status?: Source['status'];
  /** Of LaTeX, .bib and RIS files. */
  encoding?: string;
}

/** Counts of sources. `drafts` is how many of those added or refreshed are unpublished. */
export type AddSummary = Record<Outcome | 'removed' | 'skipped' | 'drafts', number>;

/** Marks a failure as the source's, so that the store does not take it for its own. */
async function* guarded(read: () => ReturnType<Import['read']>): AsyncIterable<SourceBatch> {
  try {
    yield* read();
  } catch (error) {
    throw error instanceof NotASource ? error : new UserError(messageOf(error));
  }
}

function store(
  home: Home,
  { source, read }: Import,
  before: Source | undefined,
  options: AddOptions,
  job: Job,
): Promise<Outcome> | Outcome {
  const hasManuscript = source.kind === 'project' || (source.kind === 'pdf' && !source.via);
  const status = (hasManuscript ? options.status : undefined) ?? before?.status;
  if (source.stamp && source.stamp === before?.stamp && status === before.status) return 'unchanged';
  // What the user once added for its own sake stays when the source that also leads to it goes.
  const via = before && !before.via ? undefined : source.via;
  return replaceSource(
    home,
    { ...source, via, status },
    guarded(() => read(status)),
    job,
  );
}

/** The sources that these paths led to before, and no longer do. One that merely failed to be read stays. */
function vanished(
  before: readonly Source[],
  paths: readonly string[],
  met: ReadonlyMap<string, 'read' | 'failed'>,
): string[] {
  const gone = before.filter(({ location, via }) => {
    if (met.has(location)) return false;
    if (paths.some((path) => isWithin(path, location))) return !existsSync(location);
    return met.get(via ?? '') === 'read';
  });
  const locations = gone.map(({ location }) => location);
  return withDependants(locations, before).filter((location) => met.get(location) !== 'read');
}

/** Adds or refreshes every source at the paths, each whole or not at all. A bad one is skipped with a warning. */
export async function addToLibrary(
  home: Home,
  given: readonly string[],
  options: AddOptions,
  job: Job,
): Promise<AddSummary> {
  const missing = given.find((path) => !existsSync(path));
  if (missing !== undefined) throw new UserError(`${missing} does not exist.`);
  const paths = given.map((path) => absolutePath(path));
  await ensureWritable(home, job);
  const before = new Map((await listSources(home, job)).map((source) => [source.location, source]));
  const steps = new Discovery(options.encoding, job).steps(paths);

  const counts = { added: 0, refreshed: 0, unchanged: 0, skipped: 0 };
  const met = new Map<string, 'read' | 'failed'>();
  const changed = new Set<string>();
  for (const [done, step] of steps.entries()) {
    if (steps.length > 1)
      job.report({ type: 'progress', task: 'Adding to the library', done, total: steps.length });
    for (const found of step()) {
      const { location } = found.source;
      await breathe(undefined, { signal: job.signal });
      try {
        const outcome = await store(home, found, before.get(location), options, job);
        counts[outcome]++;
        met.set(location, 'read');
        if (outcome !== 'unchanged') changed.add(location);
      } catch (error) {
        if (error instanceof LibraryError || !(error instanceof UserError || error instanceof NotASource))
          throw error;
        met.set(location, 'failed');
        if (error instanceof NotASource && !paths.includes(location) && !before.has(location)) continue;
        counts.skipped++;
        job.report({ type: 'warning', message: `Skipped ${location}: ${error.message.replace(/\.$/, '')}.` });
      }
    }
  }
  if (![...met.values()].includes('read'))
    throw new UserError(
      counts.skipped ? 'Nothing was added.' : `Found nothing to add in ${given.join(', ')}.`,
    );

  const removed = vanished([...before.values()], paths, met);
  await removeSources(home, removed, job);
  const drafts = (await listSources(home, job)).filter(
    ({ location, draft, kind, via }) => draft && !(kind === 'pdf' && via) && changed.has(location),
  );
  return { ...counts, removed: removed.length, drafts: drafts.length };
}
