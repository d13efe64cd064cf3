import { compileModule, PAGE_BYTES } from './wasm/module';

type Dots = (out: number, rows: number, query: number, count: number, width: number) => void;

let module: WebAssembly.Module | undefined;

/** Int8 vectors that one SIMD pass scores against a query. It needs no TensorFlow.js. */
export class VectorTable {
  /** [count, width], zero at first. Fill it in place. */
  readonly rows: Int8Array;
  private readonly query: Int16Array;
  private readonly scores: Int32Array;
  private readonly kernel: Dots;

  constructor(
    readonly count: number,
    readonly width: number,
  ) {
    if (width % 16 !== 0) throw new RangeError(`A vector's width must be a multiple of 16, not ${width}.`);
    const memory = new WebAssembly.Memory({
      initial: Math.ceil((count * (width + 4) + 2 * width) / PAGE_BYTES),
    });
    module ??= compileModule('vector-table');
    this.kernel = new WebAssembly.Instance(module, { env: { memory } }).exports.dots as Dots;
    this.rows = new Int8Array(memory.buffer, 0, count * width);
    this.query = new Int16Array(memory.buffer, count * width, width);
    this.scores = new Int32Array(memory.buffer, (count + 2) * width, count);
  }

  /** The dot product with each row. The next call overwrites the array returned. */
  dots(query: Int8Array | Int16Array): Int32Array {
    if (query.length !== this.width)
      throw new RangeError(`A query of ${query.length} for rows of ${this.width}.`);
    this.query.set(query);
    this.kernel(this.scores.byteOffset, 0, this.query.byteOffset, this.count, this.width);
    return this.scores;
  }
}
