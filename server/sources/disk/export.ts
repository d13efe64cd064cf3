import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { UserError } from '../../errors';
import type { Home } from '../../home';
import type { Job } from '../../job';
import { isConfidential } from '../../library/confidential';
import { stableId } from '../../library/identity';
import { readLibrary } from '../../library/read';
import type { LibraryContents, LibraryPaper } from '../../library/records';
import { SEMANTIC_SCHOLAR } from '../online/settings';

/** Papers come last: without them a folder is no dataset, so a half-finished export is never taken for one. */
const FILES = ['contexts.jsonl.gz', 'papers.jsonl.gz'];
const CHUNK_LENGTH = 2 ** 18;

async function writeJsonLines(file: string, rows: Iterable<object>, signal: AbortSignal): Promise<number> {
  let count = 0;
  function* chunks(): Iterable<string> {
    let chunk = '';
    for (const row of rows) {
      count++;
      chunk += `${JSON.stringify(row)}\n`;
      if (chunk.length < CHUNK_LENGTH) continue;
      yield chunk;
      chunk = '';
    }
    yield chunk;
  }
  await pipeline(chunks(), createGzip(), createWriteStream(file), { signal });
  return count;
}

function idsByRow(papers: readonly LibraryPaper[]): Map<number, string> {
  const uses = new Map<string, number>();
  return new Map(
    papers.map((paper) => {
      const id = paper.sourceIds[0] ?? stableId(paper);
      uses.set(id, (uses.get(id) ?? 0) + 1);
      return [paper.row, uses.get(id) === 1 ? id : `${id}~${paper.row}`];
    }),
  );
}

function* paperLines(papers: readonly LibraryPaper[], ids: Map<number, string>): Iterable<object> {
  // A root is a path on this machine.
  const local = { row: undefined, sourceIds: undefined, root: undefined };
  for (const paper of papers)
    yield { id: ids.get(paper.row), ...paper, ...local, draft: paper.draft || undefined };
}

function* contextLines(library: LibraryContents, ids: Map<number, string>): Iterable<object> {
  for (const { citing, cited, ...sentence } of library.citations())
    if (ids.has(citing) && ids.has(cited))
      yield { citing: ids.get(citing), cited: ids.get(cited), ...sentence };
}

/** Writes the library as a dataset that `add` reads. Semantic Scholar's terms do not allow passing its data on. */
export async function exportLibrary(
  home: Home,
  folder: string,
  { drafts = false, force = false }: { drafts?: boolean; force?: boolean },
  job: Job,
): Promise<{ papers: number; citations: number; draftsLeftOut: number }> {
  const inTheWay = FILES.map((name) => join(folder, name)).find(existsSync);
  if (inTheWay && !force)
    throw new UserError(`${inTheWay} exists. Choose another folder, or pass --force to replace it.`);

  async function write(library: LibraryContents): ReturnType<typeof exportLibrary> {
    const all = [...library.papers()];
    if (!all.length) throw new UserError('The library is empty.');
    const isPrivate = (paper: LibraryPaper): boolean =>
      paper.draft || (isConfidential(paper) && !paper.doi && !paper.arxiv);
    const papers = all.filter((paper) => drafts || !isPrivate(paper));
    const ids = idsByRow(papers);
    await mkdir(folder, { recursive: true });
    const scratch = await mkdtemp(join(folder, '.export-'));
    try {
      const citations = await writeJsonLines(join(scratch, FILES[0]), contextLines(library, ids), job.signal);
      await writeJsonLines(join(scratch, FILES[1]), paperLines(papers, ids), job.signal);
      for (const name of FILES) await rename(join(scratch, name), join(folder, name));
      return { papers: papers.length, citations, draftsLeftOut: all.length - papers.length };
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }
  // A failure to write the export is none of the library's.
  const blameFolder = (error: NodeJS.ErrnoException): never => {
    throw error.syscall ? new UserError(`${folder} cannot be written (${error.code}).`) : error;
  };
  return readLibrary(
    home,
    (library) => write(library).catch(blameFolder),
    job,
    ({ location }) => location !== SEMANTIC_SCHOLAR.name,
  );
}
