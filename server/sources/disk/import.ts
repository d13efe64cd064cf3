import { statSync } from 'node:fs';
import { version } from '../../../package.json';
import { CITE, OTHER } from '../../../model/text/markers';
import { placeInPrint } from '../../library/identity';
import type { Source, SourceBatch, SourceRecord } from '../../library/records';
import type { Paper } from '../../paper';

/** A source on disk, and how to read it. An error in `read` skips the source; its message names no file. */
export interface Import {
  source: Source;
  read(status: Source['status']): Iterable<SourceBatch> | AsyncIterable<SourceBatch>;
}

/** A file that was met in a folder and turns out to be no source. It is passed over in silence. */
export class NotASource extends Error {}

/** Lets unchanged files be skipped unread, until a new version may read them better. */
export function stampOf(...files: string[]): string {
  const stats = files.map((file) => statSync(file, { throwIfNoEntry: false }));
  return [version, ...stats.map((stat) => `${stat?.size} ${stat?.mtimeMs} ${stat?.ctimeMs}`)].join(' ');
}

/** Whether a reference says enough to be recognised, here or through another source. */
export function isNamed(paper: Paper): boolean {
  return Boolean(paper.title || paper.doi || paper.arxiv || placeInPrint(paper));
}

/** Records for a list of references. One whose key is missing or taken goes by its position. */
export function recordsOf(references: readonly { key?: string; paper: Paper }[]): SourceRecord[] {
  const records = new Map<string, SourceRecord>();
  references.forEach(({ key, paper }, position) => {
    const id = key && !records.has(key) ? key : `${key ?? ''}#${position + 1}`;
    if (isNamed(paper)) records.set(id, { id, paper });
  });
  return [...records.values()];
}

/** The markers of a bracket with `count` papers, as seen from the one at `position`. */
export function markersFor(position: number, count: number): string {
  return Array.from({ length: count }, (_, other) => (other === position ? CITE : OTHER)).join(' ');
}
