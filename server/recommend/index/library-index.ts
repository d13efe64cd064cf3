import { LRUCache } from 'lru-cache';
import { hash } from '../../../model/text/hash';
import { VectorTable } from '../../../model/runtime/vector-table';
import { TABLE_WIDTH } from '../../../model/text/word-table';
import { identityKeys, samePaper } from '../../library/identity';
import { EMPTY_REVISION } from '../../library/read';
import type { LibraryPaper } from '../../library/records';
import type { Paper } from '../../paper';
import { buildIndex, type IndexData } from './build-index';
import { closeWhenUnreachable } from './file-bytes';
import { membersOf } from './groups';
import { textAt } from './packed-texts';
import { findPostings } from './postings';

/** An immutable view of the library, made for ranking. Papers are known by their number here. */
export class LibraryIndex {
  readonly size: number;
  readonly sentenceCount: number;
  readonly data: IndexData;
  readonly profiles: VectorTable;
  private readonly parsed = new LRUCache<number, LibraryPaper>({ max: 20_000 });

  constructor(data: IndexData) {
    closeWhenUnreachable(data.records.bytes);
    this.size = data.drafts.length;
    this.sentenceCount = data.sentenceIds.reduce((count, id) => count + Number(id !== 0), 0);
    this.profiles = new VectorTable(this.size, TABLE_WIDTH);
    this.profiles.rows.set(data.profiles);
    this.data = { ...data, profiles: this.profiles.rows };
  }

  static empty(): LibraryIndex {
    return new LibraryIndex(buildIndex({ revision: EMPTY_REVISION, papers: () => [], citations: () => [] }));
  }

  paper(number: number): LibraryPaper {
    let paper = this.parsed.get(number);
    if (!paper)
      this.parsed.set(number, (paper = JSON.parse(textAt(this.data.records, number)) as LibraryPaper));
    return paper;
  }

  sentence(edge: number): string {
    return textAt(this.data.sentences, edge);
  }

  hasSentence(edge: number): boolean {
    return this.data.sentenceIds[edge] !== 0;
  }

  postnote(edge: number): string {
    return textAt(this.data.postnotes, edge);
  }

  edgesTo(paper: number): Int32Array {
    return membersOf(this.data.edgesTo, paper);
  }

  references(paper: number): Int32Array {
    return membersOf(this.data.references, paper);
  }

  citers(paper: number): Int32Array {
    return membersOf(this.data.citers, paper);
  }

  /** The paper filed under an identity key, source id, stable id or root file. Hashes collide, so `fits` decides. */
  lookUp(handle: string, fits: (paper: LibraryPaper) => boolean): number | undefined {
    const { handles } = this.data;
    return Array.from(findPostings(handles, hash(handle)), (at) => handles.documents[at]).find((number) =>
      fits(this.paper(number)),
    );
  }

  bySourceId(id: string): number | undefined {
    return this.lookUp(id, ({ sourceIds }) => sourceIds.includes(id));
  }

  find(paper: Paper, accepts: (known: LibraryPaper) => boolean = () => true): number | undefined {
    for (const key of this.size ? identityKeys(paper) : []) {
      const number = this.lookUp(key, (known) => accepts(known) && samePaper(paper, known));
      if (number !== undefined) return number;
    }
    return undefined;
  }
}
