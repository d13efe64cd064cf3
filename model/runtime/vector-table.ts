import { compileModule, PAGE_BYTES } from './wasm/module';

interface Kernels {
  dots(out: number, rows: number, query: number, count: number, width: number): void;
  addRow(out: number, row: number, weight: number, width: number): void;
}

let module: WebAssembly.Module | undefined;

/** Int8 vectors that SIMD scores against a query, or adds up. It needs no TensorFlow.js. */
export class VectorTable {
  /** [count, width], zero at first. Fill it in place. */
  readonly rows: Int8Array;
  private readonly query: Int16Array;
  private readonly total: Float32Array;
  private readonly scores: Int32Array;
  private readonly kernels: Kernels;

  constructor(
    readonly count: number,
    readonly width: number,
  ) {
    if (width % 16 !== 0) throw new RangeError(`A vector's width must be a multiple of 16, not ${width}.`);
    const memory = new WebAssembly.Memory({
      initial: Math.ceil((count * (width + 4) + 6 * width) / PAGE_BYTES),
    });
    module ??= compileModule('vector-table');
    this.kernels = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernels;
    this.rows = new Int8Array(memory.buffer, 0, count * width);
    this.query = new Int16Array(memory.buffer, count * width, width);
    this.total = new Float32Array(memory.buffer, (count + 2) * width, width);
    this.scores = new Int32Array(memory.buffer, (count + 6) * width, count);
  }

  /** The dot product with each row. The next call overwrites the array returned. */
  dots(query: Int8Array | Int16Array): Int32Array {
    if (query.length !== this.width)
      throw new RangeError(`A query of ${query.length} for rows of ${this.width}.`);
    this.query.set(query);
    this.kernels.dots(this.scores.byteOffset, 0, this.query.byteOffset, this.count, this.width);
    return this.scores;
  }

  /** The sum of some rows, each times its weight. */
  sum(rows: readonly number[], weights: readonly number[]): Float32Array {
    const { total, width } = this;
    const out = total.fill(0).byteOffset;
    for (let i = 0; i < rows.length; i++) this.kernels.addRow(out, rows[i] * width, weights[i], width);
    return total.slice();
  }
}
