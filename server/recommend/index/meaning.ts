import { normalise } from '../../../model/text/vectors';
import { TABLE_WIDTH, wordTable } from '../../../model/text/word-table';
import type { Word } from './words';

/** A unit vector's parts rarely pass 0.4, so int8 rows spend their range there. */
const INT8_SCALE = 300;

/** The unit vector of some words; zero when there are none. */
export function meaningOf(words: readonly Word[], weights?: ArrayLike<number>): Float32Array {
  const [ids, shares]: number[][] = [[], []];
  words.forEach(({ pieces, kind }, i) => {
    // The rows of the other words are so short that adding them would only cost time.
    if (kind !== 'content') return;
    for (const id of pieces) {
      ids.push(id);
      shares.push(weights?.[i] ?? 1);
    }
  });
  return normalise(wordTable().sum(ids, shares));
}

export function storeRow(rows: Int8Array, index: number, vector: Float32Array): void {
  const start = index * TABLE_WIDTH;
  for (let i = 0; i < TABLE_WIDTH; i++)
    rows[start + i] = Math.max(-127, Math.min(127, Math.round(vector[i] * INT8_SCALE)));
}

export function quantise(vector: Float32Array): Int8Array {
  const row = new Int8Array(TABLE_WIDTH);
  storeRow(row, 0, vector);
  return row;
}

export function rowOf(rows: Int8Array, index: number): Int8Array {
  return rows.subarray(index * TABLE_WIDTH, (index + 1) * TABLE_WIDTH);
}

export function restore(row: Int8Array): Float32Array {
  return normalise(new Float32Array(row));
}

/** Turns the product of two int8 rows into their cosine. */
export const ROW_PRODUCT_TO_COSINE = 1 / INT8_SCALE ** 2;

export function rowCosine(a: Int8Array, b: Int8Array): number {
  let sum = 0;
  for (let i = 0; i < TABLE_WIDTH; i += 4)
    sum += a[i] * b[i] + a[i + 1] * b[i + 1] + a[i + 2] * b[i + 2] + a[i + 3] * b[i + 3];
  return sum * ROW_PRODUCT_TO_COSINE;
}
