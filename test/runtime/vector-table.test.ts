import { expect, test } from 'vitest';
import { VectorTable } from '../../model/runtime/vector-table';

test.for([
  [0, 16],
  [1, 16],
  [1027, 48],
])('%i rows of %i give exact dot products', ([count, width]) => {
  const table = new VectorTable(count, width);
  table.rows.set(table.rows.map((_, i) => i * 77));
  for (const query of [
    new Int8Array(width).map((_, i) => -128 + 31 * i),
    new Int16Array(width).map((_, i) => -32768 + 4099 * i),
  ]) {
    const expected = new Int32Array(count).map((_, row) =>
      [...query].reduce((sum, x, i) => sum + x * table.rows[row * width + i], 0),
    );
    expect(table.dots(query)).toEqual(expected);
  }
});

test('rows add up by their weights, afresh each time', () => {
  const table = new VectorTable(3, 48);
  table.rows.set(table.rows.map((_, i) => i * 77));
  const expected = new Float32Array(48).map((_, i) => 2.5 * table.rows[96 + i] - table.rows[i]);
  expect(table.sum([2, 0, 2], [0.5, -1, 2])).toEqual(expected);
  expect(table.sum([], [])).toEqual(new Float32Array(48));
});

test('a width that does not fit is an error', () => {
  expect(() => new VectorTable(3, 20)).toThrow('multiple of 16');
  expect(() => new VectorTable(3, 16).dots(new Int8Array(8))).toThrow('A query of 8');
});
