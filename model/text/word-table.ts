// A static vector for every word piece, distilled from MiniLM by scripts/distil-word-table.ts. The sum of a
// text's rows points nearly where the transformer's sentence vector does, at a thousandth of the cost.
import { closeSync, openSync, readvSync, statSync } from 'node:fs';
import { assetPath } from '../assets';
import { VectorTable } from '../runtime/vector-table';
import { bytesOf, quantise } from '../training/quantise';
import { dot } from './vectors';

export const TABLE_WIDTH = 256;
export const TABLE_FILE = 'model/weights/word-table.bin';

/** Columns come in order of variance. A row's length is its piece's weight: "the" is short, "galaxy" long. */
export class WordTable {
  readonly size: number;
  private readonly scales: Float32Array;
  private readonly table: VectorTable;
  private readonly rows: Int8Array;
  private readonly lengths: Float32Array;

  /** The file holds a float32 scale a row, then the rows as int8. */
  constructor(file: string) {
    this.size = statSync(file).size / (4 + TABLE_WIDTH);
    this.lengths = new Float32Array(this.size);
    this.scales = new Float32Array(this.size);
    this.table = new VectorTable(this.size, TABLE_WIDTH);
    this.rows = this.table.rows;
    const descriptor = openSync(file, 'r');
    readvSync(descriptor, [this.scales, this.rows]);
    closeSync(descriptor);
  }

  static pack(rows: readonly Float32Array[]): Buffer {
    const { scales, bytes } = quantise(Float32Array.from(rows.flatMap((row) => [...row])), TABLE_WIDTH);
    return Buffer.concat([scales, bytes].map(bytesOf));
  }

  rowLength(id: number): number {
    if (!this.lengths[id]) {
      const row = this.rows.subarray(id * TABLE_WIDTH, (id + 1) * TABLE_WIDTH);
      this.lengths[id] = this.scales[id] * Math.sqrt(dot(row, row));
    }
    return this.lengths[id];
  }

  /** The sum of some pieces' rows, each times its weight. */
  sum(ids: readonly number[], weights: readonly number[]): Float32Array {
    return this.table.sum(
      ids,
      ids.map((id, i) => weights[i] * this.scales[id]),
    );
  }

  /** Adds the first `target.length` columns of a piece's row. */
  addRow(target: Float32Array, id: number, weight = 1): void {
    const { rows } = this;
    const scale = weight * this.scales[id];
    const start = id * TABLE_WIDTH;
    if (scale !== 0) for (let i = 0; i < target.length; i++) target[i] += scale * rows[start + i];
  }
}

let shipped: WordTable | undefined;

export function wordTable(): WordTable {
  return (shipped ??= new WordTable(assetPath(TABLE_FILE)));
}
