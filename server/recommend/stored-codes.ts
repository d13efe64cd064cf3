// The networks' side of a library's most cited papers, encoded when it is indexed and kept in the cache.
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Networks, PaperCode } from '../../model/types';
import type { Home } from '../home';
import type { Job } from '../job';
import { libraryRevision } from '../library/read';
import { Catalogue } from './catalogue';
import { citedNode } from './graph-nodes';
import { readArrays } from './index/array-file';
import { closeWhenUnreachable } from './index/file-bytes';
import type { LibraryIndex } from './index/library-index';
import { bytesAt, type PackedTexts, TextPacker } from './index/packed-texts';
import { discard, replaceRevision, revisionFile } from './index/revision-folder';

interface StoredCodes {
  revision: string;
  /** By the paper's number in the library; empty for one that is encoded on demand. */
  codes: PackedTexts;
}

/** Encoding a paper costs in step with its citations, and so does its chance of being shortlisted. */
const FEWEST_CITATIONS = 3;
const MOST_PAPERS = 20_000;
/** A server that needs no more than these soon has them all in memory. */
const FEWEST_PAPERS = 200;
const BATCH = 256;

const folderOf = (home: Home): string => join(home.cache, 'codes');
const revisionOf = (library: LibraryIndex, version: string): string => `${library.data.revision}-${version}`;

/** The numbers of the papers for which it pays, in order. */
export function worthEncoding(library: LibraryIndex): number[] {
  const citations = (number: number): number => library.edgesTo(number).length;
  const cited = [...library.data.drafts.keys()].filter((number) => citations(number) >= FEWEST_CITATIONS);
  if (cited.length < FEWEST_PAPERS) return [];
  return cited
    .sort((a, b) => citations(b) - citations(a))
    .slice(0, MOST_PAPERS)
    .sort((a, b) => a - b);
}

/** Looks codes up by a paper's number. Undefined when none are stored for this library and this version of the networks. */
export function readCodes(
  home: Home,
  library: LibraryIndex,
  version: string,
): ((number: number) => PaperCode | undefined) | undefined {
  const revision = revisionOf(library, version);
  const stored = readArrays<StoredCodes>(revisionFile(folderOf(home), revision), revision, ['codes']);
  if (!stored) return undefined;
  closeWhenUnreachable(stored.codes.bytes);
  return (number) => {
    const bytes = bytesAt(stored.codes, number);
    return bytes.length ? new Int8Array(bytes) : undefined;
  };
}

export function removeCodes(home: Home): Promise<void> {
  return discard(folderOf(home));
}

/** Encodes the papers of `worthEncoding` on the networks' backend, in place of all codes stored before. */
export async function storeCodes(
  home: Home,
  library: LibraryIndex,
  numbers: readonly number[],
  networks: Networks,
  job: Job,
): Promise<void> {
  const catalogue = new Catalogue([], library);
  const packer = new TextPacker();
  const skipTo = (number: number): void => {
    while (packer.count < number) packer.add('');
  };
  for (let done = 0; done < numbers.length; done += BATCH) {
    job.report({ type: 'progress', task: 'Encoding the most cited papers', done, total: numbers.length });
    const batch = numbers.slice(done, done + BATCH);
    const codes = await networks.encodeAnywhere(batch.map((number) => citedNode(catalogue, number)));
    batch.forEach((number, i) => {
      skipTo(number);
      packer.addBytes(codes[i]);
    });
    await setImmediate();
    job.signal.throwIfAborted();
  }
  skipTo(library.size);
  const stored: StoredCodes = { revision: revisionOf(library, networks.version), codes: packer.finish() };
  await replaceRevision(
    folderOf(home),
    stored,
    async () => (await libraryRevision(home)) === library.data.revision,
  );
}
