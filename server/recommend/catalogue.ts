import { LRUCache } from 'lru-cache';
import { VectorTable } from '../../model/runtime/vector-table';
import { TABLE_WIDTH } from '../../model/text/word-table';
import { mergePapers } from '../library/merge-papers';
import type { Paper } from '../paper';
import { type BibItem, shelveBib } from './bib-shelf';
import type { LibraryIndex } from './index/library-index';
import { quantise, ROW_PRODUCT_TO_COSINE, rowOf } from './index/meaning';
import { addMatches } from './index/postings';
import type { Field, Shelf } from './index/shelf';
import type { Terms } from './index/words';
import { type Sheet, SheetPool } from './sheets';

/**
 * Every paper that one manuscript could cite, each in a numbered slot: the .bib's entries, then the library.
 * A paper in both has the slot of its entry, and its slot in the library's range stays empty.
 */
export class Catalogue {
  readonly size: number;
  readonly bibSize: number;
  readonly shelf: Shelf;
  readonly sheets: SheetPool;
  /** Values worked out for one state of the manuscript, kept while the author types. One question needs ten. */
  private readonly memos = new LRUCache<string, { result: unknown; release(): void }>({
    max: 20,
    dispose: (memo) => memo.release(),
  });
  private readonly meanings: VectorTable;
  private readonly libraryNumbers: (number | undefined)[];
  private readonly entrySlots = new Map<number, number>();
  private readonly slotsByKey: Map<string, number>;
  private readonly merged: Paper[] = [];

  constructor(
    readonly bib: readonly BibItem[],
    readonly library: LibraryIndex,
    cacheFile?: string,
  ) {
    this.bibSize = bib.length;
    this.size = bib.length + library.size;
    this.sheets = new SheetPool(this.size);
    this.slotsByKey = new Map(bib.map(({ key }, slot) => [key, slot]));
    // An entry for an unpublished manuscript must not bring its abstract into another project.
    this.libraryNumbers = bib.map(({ paper }) => library.find(paper, ({ draft }) => !draft));
    this.libraryNumbers.forEach((number, slot) => {
      if (number !== undefined && !this.entrySlots.has(number)) this.entrySlots.set(number, slot);
    });
    this.meanings = new VectorTable(bib.length, TABLE_WIDTH);
    const shelf = shelveBib(
      bib.map(({ key }, slot) => ({ key, paper: this.paper(slot) })),
      cacheFile,
    );
    this.meanings.rows.set(shelf.meanings);
    this.shelf = { ...shelf, meanings: this.meanings.rows };
  }

  slotOfKey(key: string): number | undefined {
    return this.slotsByKey.get(key);
  }

  slotOfNumber(number: number): number {
    return this.entrySlots.get(number) ?? this.bibSize + number;
  }

  /** The slot's paper in the library, where the library has it. */
  numberOf(slot: number): number | undefined {
    return slot < this.bibSize ? this.libraryNumbers[slot] : slot - this.bibSize;
  }

  /** False for the library's copy of an entry, an unpublished manuscript, and a paper known by no title. */
  isCitable(slot: number): boolean {
    const number = slot - this.bibSize;
    const { drafts, shelf } = this.library.data;
    return (
      number < 0 ||
      (!this.entrySlots.has(number) && !drafts[number] && shelf.fields.title.lengths[number] > 0)
    );
  }

  paper(slot: number): Paper {
    if (slot >= this.bibSize) return this.library.paper(slot - this.bibSize);
    const [{ paper }, number] = [this.bib[slot], this.libraryNumbers[slot]];
    return number === undefined
      ? paper
      : (this.merged[slot] ??= mergePapers(paper, this.library.paper(number)));
  }

  /** Reads one of a shelf's columns at a slot. */
  column<T>(slot: number, read: (shelf: Shelf, position: number) => T): T {
    return slot < this.bibSize ? read(this.shelf, slot) : read(this.library.data.shelf, slot - this.bibSize);
  }

  year(slot: number): number {
    return this.column(slot, ({ years }, at) => years[at]);
  }

  meaning(slot: number): Int8Array {
    return this.column(slot, ({ meanings }, at) => rowOf(meanings, at));
  }

  profile(slot: number): Int8Array {
    const number = this.numberOf(slot);
    return number === undefined ? this.meaning(slot) : rowOf(this.library.data.profiles, number);
  }

  /** A sheet that `fill` scores by library number; entries take the score of their paper in the library. */
  librarySheet(fill: (scores: Float32Array) => void): Sheet {
    const sheet = this.sheets.take();
    fill(sheet.subarray(this.bibSize));
    return this.shareWithEntries(sheet);
  }

  shareWithEntries(sheet: Sheet): Sheet {
    if (this.entrySlots.size === 0) return sheet;
    this.libraryNumbers.forEach((number, slot) => {
      if (number !== undefined) sheet[slot] = sheet[this.bibSize + number];
    });
    return sheet;
  }

  /** BM25 of each paper's own field. */
  matches(field: Field, query: Terms): Sheet {
    const sheet = this.sheets.take();
    addMatches(this.shelf.fields[field], query, sheet);
    addMatches(this.library.data.shelf.fields[field], query, sheet.subarray(this.bibSize));
    return sheet;
  }

  /** The cosine between a unit vector and each paper's profile. */
  likenesses(vector: Float32Array): Sheet {
    const query = quantise(vector);
    const sheet = this.librarySheet((scores) => {
      const products = this.library.profiles.dots(query);
      for (let i = 0; i < scores.length; i++) scores[i] = products[i] * ROW_PRODUCT_TO_COSINE;
    });
    this.meanings.dots(query).forEach((product, slot) => (sheet[slot] ||= product * ROW_PRODUCT_TO_COSINE));
    return sheet;
  }

  /** Gives up all working memory, for a catalogue that is kept but seldom asked. */
  forget(): void {
    this.memos.clear();
    this.sheets.clear();
  }

  remember<T>(key: string, compute: () => T): T {
    if (!this.memos.has(key)) this.memos.set(key, this.sheets.lendDuring(compute));
    return this.memos.get(key)!.result as T;
  }
}
