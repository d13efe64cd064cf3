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

function addFour(at: usize, integers: v128, weights: v128): void {
  v128.store(at, f32x4.add(v128.load(at), f32x4.mul(f32x4.convert_i32x4_s(integers), weights)));
}

/** Adds a row of bytes, times `weight`, to a row of floats. */
export function addRow(out: usize, row: usize, weight: f32, width: usize): void {
  const weights = f32x4.splat(weight);
  for (let i: usize = 0; i < width; i += 8) {
    const eight = v128.load8x8_s(row + i);
    addFour(out + 4 * i, i32x4.extend_low_i16x8_s(eight), weights);
    addFour(out + 4 * i + 16, i32x4.extend_high_i16x8_s(eight), weights);
  }
}
