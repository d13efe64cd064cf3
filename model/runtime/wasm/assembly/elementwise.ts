import { ABSENT, MapOp } from '../../heap/codes';
import { SPAN } from '../blocks';
import { at, ceilDivide, exp, get, integer, mulAdd, one, put, sigmoid, tanh } from './simd';

function strided(word: i32, stride: i32, count: i32): v128 {
  if (stride == 1) return get(word);
  let lanes = v128.load32_splat(at(word));
  if (stride == 0) return lanes;
  if (count > 1) lanes = v128.load32_lane(at(word + stride), lanes, 1);
  if (count > 2) lanes = v128.load32_lane(at(word + 2 * stride), lanes, 2);
  return count > 3 ? v128.load32_lane(at(word + 3 * stride), lanes, 3) : lanes;
}

function logarithm(op: i32, x: f32): f32 {
  return op == MapOp.Log ? Mathf.log(x) : max<f32>(x, 0) + Mathf.log1p(Mathf.exp(-abs(x)));
}

function apply(op: i32, a: v128, b: v128, value: v128): v128 {
  switch (op) {
    case MapOp.Identity:
      return a;
    case MapOp.Fill:
      return value;
    case MapOp.Add:
      return f32x4.add(a, b);
    case MapOp.Sub:
      return f32x4.sub(a, b);
    case MapOp.Multiply:
      return f32x4.mul(a, b);
    case MapOp.RealDiv:
      return f32x4.div(a, b);
    case MapOp.Equal:
      return v128.and(f32x4.eq(a, b), one());
    case MapOp.Neg:
      return f32x4.neg(a);
    case MapOp.Exp:
      return exp(a);
    case MapOp.Rsqrt:
      return f32x4.div(one(), f32x4.sqrt(a));
    case MapOp.Square:
      return f32x4.mul(a, a);
    case MapOp.Sigmoid:
      return sigmoid(a);
    case MapOp.Tanh:
      return tanh(a);
    case MapOp.LeakyRelu:
      return v128.bitselect(a, f32x4.mul(a, value), f32x4.gt(a, f32x4.splat(0)));
    case MapOp.Step:
      return v128.bitselect(one(), value, f32x4.gt(a, f32x4.splat(0)));
    default:
      return f32x4(
        logarithm(op, f32x4.extract_lane(a, 0)),
        logarithm(op, f32x4.extract_lane(a, 1)),
        logarithm(op, f32x4.extract_lane(a, 2)),
        logarithm(op, f32x4.extract_lane(a, 3)),
      );
  }
}

function mapSpan(
  op: i32,
  value: f32,
  out: i32,
  a: i32,
  aStride: i32,
  b: i32,
  bStride: i32,
  count: i32,
): void {
  for (let i = 0; i < count; i += 4) {
    const left = inline.always(strided(a + i * aStride, aStride, count - i));
    const right = inline.always(strided(b + i * bStride, bStride, count - i));
    put(out + i, inline.always(apply(op, left, right, f32x4.splat(value))), count - i);
  }
}

/** An item is a span of a row. */
export function map(
  _scratch: i32,
  from: i32,
  to: i32,
  op: i32,
  value: f32,
  _planes: i32,
  rows: i32,
  columns: i32,
  out: i32,
  outPlane: i32,
  outRow: i32,
  a: i32,
  aPlane: i32,
  aRow: i32,
  aColumn: i32,
  b: i32,
  bPlane: i32,
  bRow: i32,
  bColumn: i32,
): void {
  const spans = ceilDivide(columns, SPAN);
  for (let item = from; item < to; item++) {
    const column = (item % spans) * SPAN,
      row = (item / spans) % rows,
      plane = item / spans / rows;
    const count = min(SPAN, columns - column);
    const target = out + plane * outPlane + row * outRow + column;
    const left = a + plane * aPlane + row * aRow + column * aColumn;
    const right = b + plane * bPlane + row * bRow + column * bColumn;
    // The commonest get loops of their own, with no switch inside.
    if (op == MapOp.Add) inline.always(mapSpan(MapOp.Add, 0, target, left, aColumn, right, bColumn, count));
    else if (op == MapOp.Multiply)
      inline.always(mapSpan(MapOp.Multiply, 0, target, left, aColumn, right, bColumn, count));
    else if (op == MapOp.Identity)
      inline.always(mapSpan(MapOp.Identity, 0, target, left, aColumn, left, 0, count));
    else mapSpan(op, value, target, left, aColumn, right, bColumn, count);
  }
}

/** An item is four values. The hash is that of portable.ts. */
export function drop(
  _scratch: i32,
  from: i32,
  to: i32,
  out: i32,
  x: i32,
  count: i32,
  rate: f32,
  seed: i32,
): void {
  for (let i = 4 * from; i < 4 * to; i += 4) {
    const index = i32x4.add(i32x4.splat(i), i32x4(0, 1, 2, 3));
    let bits = i32x4.add(i32x4.mul(index, i32x4.splat(0x9e3779b1)), i32x4.splat(seed * 0x632be5ab));
    bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(0x85ebca6b));
    bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 13)), i32x4.splat(0xc2b2ae35));
    const kept = f32x4.ge(f32x4.convert_i32x4_s(i32x4.shr_u(bits, 8)), f32x4.splat(rate * 16777216));
    put(out + i, v128.and(f32x4.mul(get(x + i), f32x4.splat(1 / (1 - rate))), kept), count - i);
  }
}

/** Moments of an unused weight decay into denormal numbers, which some processors are very slow on. */
function flushed(x: v128): v128 {
  return v128.and(x, f32x4.gt(f32x4.abs(x), f32x4.splat(1e-30)));
}

/** An item is a span of a row of the gradient. */
export function adam(
  _scratch: i32,
  from: i32,
  to: i32,
  weights: i32,
  mean: i32,
  variance: i32,
  gradient: i32,
  rows: i32,
  _count: i32,
  width: i32,
  squaredNorm: i32,
  clipNorm: f32,
  rate: f32,
  l2: f32,
  meanDecay: f32,
  varianceDecay: f32,
  epsilon: f32,
): void {
  const norm = sqrt(load<f32>(at(squaredNorm)));
  if (!isFinite(norm)) return;
  const scale = f32x4.splat(min<f32>(1, clipNorm / norm));
  const spans = ceilDivide(width, SPAN);
  for (let item = from; item < to; item++) {
    const row = item / spans,
      start = (item % spans) * SPAN,
      end = min(start + SPAN, width);
    const first = rows == ABSENT ? 0 : integer(rows, row) * width;
    for (let column = start; column < end; column += 4) {
      const i = first + column;
      const weight = get(weights + i),
        oldMean = get(mean + i),
        oldVariance = get(variance + i);
      const slope = mulAdd(get(gradient + row * width + column), scale, f32x4.mul(weight, f32x4.splat(l2)));
      const newMean = mulAdd(f32x4.sub(slope, oldMean), f32x4.splat(1 - meanDecay), oldMean);
      const newVariance = mulAdd(
        f32x4.sub(f32x4.mul(slope, slope), oldVariance),
        f32x4.splat(1 - varianceDecay),
        oldVariance,
      );
      const change = f32x4.div(newMean, f32x4.add(f32x4.sqrt(newVariance), f32x4.splat(epsilon)));
      put(mean + i, flushed(newMean), end - column);
      put(variance + i, flushed(newVariance), end - column);
      put(weights + i, mulAdd(change, f32x4.splat(-rate), weight), end - column);
    }
  }
}
