import { ABSENT, Reduction } from '../../heap/codes';
import { SPAN } from '../blocks';
import {
  at,
  ceilDivide,
  copyWords,
  exp,
  fillWords,
  firstLanes,
  get,
  integer,
  maxOfLanes,
  mulAdd,
  put,
  sumOfLanes,
} from './simd';

function neutral(op: i32): f32 {
  return op == Reduction.Max ? -Infinity : 0;
}

function fold(op: i32, total: v128, x: v128): v128 {
  if (op == Reduction.Sum) return f32x4.add(total, x);
  return op == Reduction.Max ? f32x4.pmax(total, x) : mulAdd(x, x, total);
}

function foldRow(op: i32, x: i32, count: i32): f32 {
  const start = f32x4.splat(neutral(op));
  let total = start;
  for (let i = 0; i < count; i += 4) total = fold(op, total, firstLanes(get(x + i), count - i, start));
  return op == Reduction.Max ? maxOfLanes(total) : sumOfLanes(total);
}

/** Folds `factor` times a row into `out`. */
function foldInto(op: i32, out: i32, x: i32, count: i32, factor: f32): void {
  const weight = f32x4.splat(factor);
  let i = 0;
  // Most of the time of pooling and attention is spent here, so whole blocks skip the checks.
  if (op == Reduction.Sum)
    for (; i + 16 <= count; i += 16) {
      const to = at(out + i),
        from = at(x + i);
      v128.store(to, mulAdd(v128.load(from), weight, v128.load(to)));
      v128.store(to, mulAdd(v128.load(from, 16), weight, v128.load(to, 16)), 16);
      v128.store(to, mulAdd(v128.load(from, 32), weight, v128.load(to, 32)), 32);
      v128.store(to, mulAdd(v128.load(from, 48), weight, v128.load(to, 48)), 48);
    }
  for (; i < count; i += 4) put(out + i, fold(op, get(out + i), f32x4.mul(get(x + i), weight)), count - i);
}

function dot(a: i32, b: i32, count: i32): f32 {
  const zeros = f32x4.splat(0);
  let even = zeros,
    odd = zeros,
    i = 0;
  for (; i + 16 <= count; i += 16) {
    const left = at(a + i),
      right = at(b + i);
    even = mulAdd(v128.load(left), v128.load(right), even);
    odd = mulAdd(v128.load(left, 16), v128.load(right, 16), odd);
    even = mulAdd(v128.load(left, 32), v128.load(right, 32), even);
    odd = mulAdd(v128.load(left, 48), v128.load(right, 48), odd);
  }
  for (; i < count; i += 4)
    even = f32x4.add(even, firstLanes(f32x4.mul(get(a + i), get(b + i)), count - i, zeros));
  return sumOfLanes(f32x4.add(even, odd));
}

function scaleRow(row: i32, count: i32, factor: f32): void {
  for (let i = 0; i < count; i += 4) put(row + i, f32x4.mul(get(row + i), f32x4.splat(factor)), count - i);
}

/** An item is a span of a row of the result. */
export function reduce(
  _scratch: i32,
  from: i32,
  to: i32,
  op: i32,
  scale: f32,
  out: i32,
  x: i32,
  _outer: i32,
  length: i32,
  inner: i32,
  parts: i32,
): void {
  const spans = ceilDivide(inner, SPAN),
    share = ceilDivide(length, parts);
  for (let item = from; item < to; item++) {
    const row = item / spans,
      column = (item % spans) * SPAN;
    const start = (row % parts) * share,
      terms = min(share, length - start);
    const source = x + ((row / parts) * length + start) * inner + column,
      target = out + row * inner + column;
    if (inner == 1) store<f32>(at(target), scale * foldRow(op, source, terms));
    else {
      const count = min(SPAN, inner - column);
      fillWords(target, count, neutral(op));
      for (let term = 0; term < terms; term++) foldInto(op, target, source + term * inner, count, 1);
      if (scale != 1) scaleRow(target, count, scale);
    }
  }
}

/** An item is a row. */
export function softmax(
  _scratch: i32,
  from: i32,
  to: i32,
  out: i32,
  logSums: i32,
  x: i32,
  skipped: i32,
  _rows: i32,
  columns: i32,
): void {
  for (let row = from; row < to; row++) {
    const target = out + row * columns,
      skip = skipped == ABSENT ? ABSENT : integer(skipped, row);
    copyWords(target, x + row * columns, columns);
    if (skip != ABSENT) store<f32>(at(target + skip), -1e30);
    const highest = foldRow(Reduction.Max, target, columns);
    let total = f32x4.splat(0);
    for (let i = 0; i < columns; i += 4) {
      const odds = exp(f32x4.sub(get(target + i), f32x4.splat(highest)));
      total = f32x4.add(total, firstLanes(odds, columns - i, f32x4.splat(0)));
      put(target + i, odds, columns - i);
    }
    const sum = sumOfLanes(total);
    scaleRow(target, columns, 1 / sum);
    if (logSums != ABSENT) store<f32>(at(logSums + row), highest + Mathf.log(sum));
  }
}

/** An item is a bag. */
export function bag(
  _scratch: i32,
  from: i32,
  to: i32,
  op: i32,
  out: i32,
  table: i32,
  offsets: i32,
  ids: i32,
  weights: i32,
  order: i32,
  _count: i32,
  width: i32,
  heads: i32,
): void {
  const share = width / heads;
  for (let item = from; item < to; item++) {
    const target = out + item * width;
    const start = offsets == ABSENT ? item : integer(offsets, item);
    const end = offsets == ABSENT ? item + 1 : integer(offsets, item + 1);
    let entry = start;
    if (start < end && weights == ABSENT && order == ABSENT && integer(ids, start) >= 0)
      copyWords(target, table + integer(ids, entry++) * width, width);
    else fillWords(target, width, 0);
    for (; entry < end; entry++) {
      const place = order == ABSENT ? entry : integer(order, entry);
      const id = integer(ids, place);
      if (id < 0) continue;
      for (let head = 0; head < heads; head++) {
        const weight: f32 = weights == ABSENT ? 1 : load<f32>(at(weights + place * heads + head));
        foldInto(op, target + head * share, table + id * width + head * share, share, weight);
      }
    }
  }
}

/** An item is a pair of rows. */
export function dotRows(
  _scratch: i32,
  from: i32,
  to: i32,
  out: i32,
  a: i32,
  aIds: i32,
  b: i32,
  bIds: i32,
  _count: i32,
  width: i32,
  heads: i32,
): void {
  const share = width / heads;
  for (let pair = from; pair < to; pair++) {
    const aId = integer(aIds, pair),
      bId = integer(bIds, pair);
    const terms = aId < 0 || bId < 0 ? 0 : share;
    for (let head = 0; head < heads; head++) {
      const left = a + aId * width + head * share,
        right = b + bId * width + head * share;
      store<f32>(at(out + pair * heads + head), dot(left, right, terms));
    }
  }
}
