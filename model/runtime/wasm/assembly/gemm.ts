// Both operands are copied into panels that the inner loop reads straight through, so a transposition is free.
import { ABSENT } from '../../heap/codes';
import { BLOCK_COLUMNS, BLOCK_ROWS } from '../blocks';
import { at, ceilDivide, fillWords, get, mulAdd, put } from './simd';

const BLOCK_DEPTH = 256;

export function roundUp(count: i32): i32 {
  return (count + 3) & ~3;
}

/**
 * Copies `lanes` rows or columns, each `depth` long, into panels of [roundUp(depth), width], where `width` is 4 or
 * 8. In the source, neighbouring lanes are `stride` apart if `lanesAreRows`, and else adjacent.
 */
export function pack(
  to: i32,
  from: i32,
  stride: i32,
  lanesAreRows: bool,
  lanes: i32,
  depth: i32,
  width: i32,
): void {
  const rows = lanesAreRows ? lanes : depth;
  const columns = lanesAreRows ? depth : lanes;
  for (let row = 0; row < rows; row += 4) {
    const row0 = from + row * stride;
    const row1 = from + min(row + 1, rows - 1) * stride;
    const row2 = from + min(row + 2, rows - 1) * stride;
    const row3 = from + min(row + 3, rows - 1) * stride;
    for (let column = 0; column < columns; column += 4) {
      let v0 = get(row0 + column),
        v1 = get(row1 + column),
        v2 = get(row2 + column),
        v3 = get(row3 + column);
      if (lanesAreRows) {
        const low01 = v128.shuffle<f32>(v0, v1, 0, 4, 1, 5),
          high01 = v128.shuffle<f32>(v0, v1, 2, 6, 3, 7);
        const low23 = v128.shuffle<f32>(v2, v3, 0, 4, 1, 5),
          high23 = v128.shuffle<f32>(v2, v3, 2, 6, 3, 7);
        v0 = v128.shuffle<i64>(low01, low23, 0, 2);
        v1 = v128.shuffle<i64>(low01, low23, 1, 3);
        v2 = v128.shuffle<i64>(high01, high23, 0, 2);
        v3 = v128.shuffle<i64>(high01, high23, 1, 3);
      }
      const lane = lanesAreRows ? row : column;
      const target =
        to + (lane & -width) * roundUp(depth) + (lanesAreRows ? column : row) * width + (lane & (width - 1));
      put(target, v0);
      put(target + width, v1);
      put(target + 2 * width, v2);
      put(target + 3 * width, v3);
    }
  }
}

/** Up to four rows of `out` become `seed` plus one panel of `a` times the panels of `b`. */
export function multiplyPanels(
  out: i32,
  stride: i32,
  seed: i32,
  seedStride: i32,
  a: i32,
  b: i32,
  rows: i32,
  columns: i32,
  depth: i32,
): void {
  for (let column = 0; column < columns; column += 8) {
    let row = seed + column;
    let c00 = get(row),
      c01 = get(row + 4);
    if (rows > 1) row += seedStride;
    let c10 = get(row),
      c11 = get(row + 4);
    if (rows > 2) row += seedStride;
    let c20 = get(row),
      c21 = get(row + 4);
    if (rows > 3) row += seedStride;
    let c30 = get(row),
      c31 = get(row + 4);
    let right = at(b + column * roundUp(depth));
    for (let left = at(a), end = at(a + 4 * depth); left < end; left += 16, right += 32) {
      const b0 = v128.load(right),
        b1 = v128.load(right, 16);
      let factor = v128.load32_splat(left);
      c00 = mulAdd(factor, b0, c00);
      c01 = mulAdd(factor, b1, c01);
      factor = v128.load32_splat(left, 4);
      c10 = mulAdd(factor, b0, c10);
      c11 = mulAdd(factor, b1, c11);
      factor = v128.load32_splat(left, 8);
      c20 = mulAdd(factor, b0, c20);
      c21 = mulAdd(factor, b1, c21);
      factor = v128.load32_splat(left, 12);
      c30 = mulAdd(factor, b0, c30);
      c31 = mulAdd(factor, b1, c31);
    }
    const count = columns - column;
    putEight(out + column, c00, c01, count);
    if (rows > 1) putEight(out + column + stride, c10, c11, count);
    if (rows > 2) putEight(out + column + 2 * stride, c20, c21, count);
    if (rows > 3) putEight(out + column + 3 * stride, c30, c31, count);
  }
}

function putEight(word: i32, low: v128, high: v128, count: i32): void {
  put(word, low, count);
  put(word + 4, high, count - 4);
}

/** An item is one block of one part of one matrix of the batch. */
export function gemm(
  scratch: i32,
  from: i32,
  to: i32,
  out: i32,
  a: i32,
  b: i32,
  bias: i32,
  batch: i32,
  m: i32,
  n: i32,
  k: i32,
  parts: i32,
  transposeA: bool,
  transposeB: bool,
  aBatch: i32,
  bBatch: i32,
): void {
  const zeros = scratch;
  const aPanels = zeros + BLOCK_COLUMNS;
  const bPanels = aPanels + BLOCK_ROWS * BLOCK_DEPTH;
  fillWords(zeros, BLOCK_COLUMNS, 0);
  const down = ceilDivide(m, BLOCK_ROWS),
    across = ceilDivide(n, BLOCK_COLUMNS),
    share = ceilDivide(k, parts);
  for (let item = from; item < to; item++) {
    const top = (item % down) * BLOCK_ROWS,
      left = ((item / down) % across) * BLOCK_COLUMNS;
    const rows = min(BLOCK_ROWS, m - top),
      columns = min(BLOCK_COLUMNS, n - left);
    const matrix = item / down / across,
      part = matrix / batch;
    const block = out + (matrix * m + top) * n + left;
    const aMatrix = a + (matrix % batch) * aBatch,
      bMatrix = b + (matrix % batch) * bBatch;
    const start = min(part * share, k),
      end = min(start + share, k);
    let deep = start;
    do {
      const depth = min(BLOCK_DEPTH, end - deep);
      if (transposeA) pack(aPanels, aMatrix + deep * m + top, m, false, rows, depth, 4);
      else pack(aPanels, aMatrix + top * k + deep, k, true, rows, depth, 4);
      if (transposeB) pack(bPanels, bMatrix + left * k + deep, k, true, columns, depth, 8);
      else pack(bPanels, bMatrix + deep * n + left, n, false, columns, depth, 8);
      const first = bias != ABSENT && part == 0 ? bias + left : zeros;
      for (let row = 0; row < rows; row += 4) {
        const strip = block + row * n,
          panel = aPanels + row * roundUp(depth);
        if (deep == start) multiplyPanels(strip, n, first, 0, panel, bPanels, rows - row, columns, depth);
        else multiplyPanels(strip, n, strip, n, panel, bPanels, rows - row, columns, depth);
      }
      deep += BLOCK_DEPTH;
    } while (deep < end);
  }
}
