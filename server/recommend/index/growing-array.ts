type Numbers = Int32Array | Uint8Array;

/** A typed array that can be pushed to: millions of postings would not fit the heap as plain numbers. */
export class GrowingArray<T extends Numbers> {
  length = 0;
  values: T;

  constructor(private readonly make: new (length: number) => T) {
    this.values = new make(256);
  }

  /** Makes room for `count` more values. */
  reserve(count: number): void {
    if (this.length + count <= this.values.length) return;
    const larger = new this.make(Math.ceil(1.6 * (this.length + count)));
    larger.set(this.values);
    this.values = larger;
  }

  push(value: number): void {
    this.reserve(1);
    this.values[this.length++] = value;
  }

  finish(): T {
    return this.values.slice(0, this.length) as T;
  }
}
