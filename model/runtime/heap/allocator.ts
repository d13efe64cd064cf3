import type { Device } from './device';

/** In words: a cache line, so that threads seldom share one. */
const ALIGNMENT = 16;

const aligned = (words: number): number => Math.ceil((words || 1) / ALIGNMENT) * ALIGNMENT;

/** First fit. A step frees nearly all that it takes, so the list of gaps stays short. */
export class Allocator {
  /** In order of address. The last one has no end. */
  private readonly gaps: { start: number; end: number }[];

  constructor(private readonly device: Pick<Device, 'firstAddress' | 'reserve'>) {
    this.gaps = [{ start: device.firstAddress, end: Infinity }];
  }

  /** Nothing lies at or above it. */
  get top(): number {
    return this.gaps.at(-1)!.start;
  }

  /** Gives out no address below `top` from now on. */
  restartAt(top: number): void {
    this.gaps.splice(0, Infinity, { start: top, end: Infinity });
  }

  take(words: number): number {
    const size = aligned(words);
    const index = this.gaps.findIndex(({ start, end }) => end - start >= size);
    const gap = this.gaps[index];
    const address = gap.start;
    this.device.reserve(address + size);
    gap.start += size;
    if (gap.start === gap.end) this.gaps.splice(index, 1);
    return address;
  }

  release(start: number, words: number): void {
    const end = start + aligned(words);
    const index = this.gaps.findIndex((gap) => gap.start >= end);
    if (this.gaps[index].start === end) this.gaps[index].start = start;
    else this.gaps.splice(index, 0, { start, end });
    if (index > 0 && this.gaps[index - 1].end === start) {
      this.gaps[index].start = this.gaps[index - 1].start;
      this.gaps.splice(index - 1, 1);
    }
  }
}
