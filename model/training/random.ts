import { hash } from '../text/hash';

/** A hash with a final mix, so that the low bits are as good as the high ones. */
export function hashText(text: string): number {
  return mix(hash(text));
}

function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
}

/** Seeded, so that a run can be repeated. */
export class Random {
  constructor(private state = 1) {}

  /** What follows depends on `name` alone. */
  restart(name: string): this {
    this.state = hashText(name);
    return this;
  }

  /** In [0, 1). */
  uniform(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    return mix(this.state) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.uniform() * limit);
  }

  chance(probability: number): boolean {
    return this.uniform() < probability;
  }

  /** Up to `count` of the items that are `allowed`, in a time that does not grow with their number. */
  sample(items: ArrayLike<number>, count: number, allowed?: (item: number) => boolean): number[] {
    const moved = new Map<number, number>();
    const drawn: number[] = [];
    for (let left = items.length; left > 0 && drawn.length < count; left--) {
      const at = this.below(left);
      const item = moved.get(at) ?? items[at];
      moved.set(at, moved.get(left - 1) ?? items[left - 1]);
      if (!allowed || allowed(item)) drawn.push(item);
    }
    return drawn;
  }

  shuffle(items: Int32Array): void {
    for (let i = items.length - 1; i > 0; i--) {
      const other = this.below(i + 1);
      [items[i], items[other]] = [items[other], items[i]];
    }
  }
}
