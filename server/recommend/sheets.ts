/** A score for every slot of a catalogue. */
export type Sheet = Float32Array;

/** Lends zeroed sheets. In a large library, allocating and collecting them would cost more than filling them. */
export class SheetPool {
  private readonly free: Sheet[] = [];
  private lent?: Sheet[];

  constructor(private readonly size: number) {}

  /** Outside `lendDuring`, the sheet is the caller's for good. */
  take(): Sheet {
    const sheet = this.free.pop()?.fill(0) ?? new Float32Array(this.size);
    this.lent?.push(sheet);
    return sheet;
  }

  clear(): void {
    this.free.length = 0;
  }

  /** The result of `work`, and a function that takes back the sheets that it took. */
  lendDuring<T>(work: () => T): { result: T; release(): void } {
    const [outer, lent] = [this.lent, [] as Sheet[]];
    this.lent = lent;
    try {
      return { result: work(), release: () => void this.free.push(...lent) };
    } finally {
      this.lent = outer;
    }
  }
}
