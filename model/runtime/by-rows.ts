import * as tf from '@tensorflow/tfjs-core';
import { Heap } from './heap/heap';

const ROWS_AT_ONCE = 128;

/**
 * A table made a few rows at a time: `fill` is given room for the rows from `first` on. A whole copy of a large
 * one would be freed soon after, but the process would keep the memory.
 */
export function tableByRows(
  [count, width]: [number, number],
  fill: (rows: Float32Array, first: number) => void,
): tf.Tensor2D {
  const heap = tf.backend();
  if (!(heap instanceof Heap)) {
    const values = new Float32Array(count * width);
    fill(values, 0);
    return tf.tensor2d(values, [count, width]);
  }
  const [table, room] = [heap.empty([count, width]), new Float32Array(ROWS_AT_ONCE * width)];
  for (let first = 0; first < count; first += ROWS_AT_ONCE) {
    const rows = room.subarray(0, (count - first) * width);
    fill(rows, first);
    heap.device.write(heap.address(table) + first * width, rows);
  }
  return table;
}
