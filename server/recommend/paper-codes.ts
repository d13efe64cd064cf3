import { LRUCache } from 'lru-cache';
import type { Networks, PaperCode } from '../../model/types';
import type { Home } from '../home';
import type { Paper } from '../paper';
import type { Catalogue } from './catalogue';
import { citedNode } from './graph-nodes';
import type { LibraryIndex } from './index/library-index';
import { readCodes } from './stored-codes';

/** Remembers each paper's side of a pair, for one version of the networks and one of the library. */
export class PaperCodes {
  private readonly codes = new LRUCache<Paper | number, PaperCode>({ max: 30_000 });
  private library?: LibraryIndex;
  private stored?: (number: number) => PaperCode | undefined;

  constructor(readonly networks: Networks) {}

  /** Takes up the codes that were stored when the library was indexed, if there are any yet. */
  useStored(home: Home, library: LibraryIndex): void {
    this.turnTo(library);
    this.stored ??= readCodes(home, library, this.networks.version);
  }

  of(catalogue: Catalogue, slots: readonly number[]): PaperCode[] {
    const { bib, bibSize, library } = catalogue;
    this.turnTo(library);
    const keyOf = (slot: number): Paper | number => bib[slot]?.paper ?? slot - bibSize;
    const known = slots.map(
      (slot) => this.codes.get(keyOf(slot)) ?? (slot < bibSize ? undefined : this.stored?.(slot - bibSize)),
    );
    const missing = slots.filter((_, i) => !known[i]);
    const encoded = this.networks.encode(missing.map((slot) => citedNode(catalogue, slot)));
    missing.forEach((slot, i) => this.codes.set(keyOf(slot), encoded[i]));
    return known.map((code) => code ?? encoded.shift()!);
  }

  private turnTo(library: LibraryIndex): void {
    if (this.library === library) return;
    this.codes.clear();
    [this.library, this.stored] = [library, undefined];
  }
}
