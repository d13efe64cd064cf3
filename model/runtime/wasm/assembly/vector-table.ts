/** Each row of bytes times a query of 16-bit integers. Addresses count bytes; `width` is a multiple of 16. */
export function dots(out: usize, rows: usize, query: usize, count: i32, width: usize): void {
  for (let row = 0; row < count; row++, rows += width, out += 4) {
    let low = i32x4.splat(0),
      high = i32x4.splat(0);
    for (let i: usize = 0; i < width; i += 16) {
      low = i32x4.add(low, i32x4.dot_i16x8_s(v128.load8x8_s(rows + i), v128.load(query + 2 * i)));
      high = i32x4.add(high, i32x4.dot_i16x8_s(v128.load8x8_s(rows + i, 8), v128.load(query + 2 * i, 16)));
    }
    let sum = i32x4.add(low, high);
    sum = i32x4.add(sum, v128.shuffle<i32>(sum, sum, 2, 3, 0, 1));
    store<i32>(out, i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1));
  }
}
