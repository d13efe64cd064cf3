// Four floats at a time. A load may run past the end of a row, since the memory has slack; a store never does.

/** The byte address of a word. */
export function at(word: i32): usize {
  return (word as usize) << 2;
}

export function integer(array: i32, index: i32): i32 {
  return load<i32>(at(array + index));
}

export function get(word: i32): v128 {
  return v128.load(at(word));
}

/** Stores the first `count` lanes, or all four. */
export function put(word: i32, lanes: v128, count: i32 = 4): void {
  const address = at(word);
  if (count >= 4) v128.store(address, lanes);
  else {
    if (count > 0) v128.store32_lane(address, lanes, 0);
    if (count > 1) v128.store32_lane(address, lanes, 1, 4);
    if (count > 2) v128.store32_lane(address, lanes, 2, 8);
  }
}

/** The first `count` lanes, and `rest` in the others. */
export function firstLanes(lanes: v128, count: i32, rest: v128): v128 {
  return count >= 4 ? lanes : v128.bitselect(lanes, rest, i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count)));
}

export function fillWords(word: i32, count: i32, value: f32): void {
  for (let i = 0; i < count; i += 4) put(word + i, f32x4.splat(value), count - i);
}

export function copyWords(to: i32, from: i32, count: i32): void {
  for (let i = 0; i < count; i += 4) put(to + i, get(from + i), count - i);
}

export function sumOfLanes(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function maxOfLanes(lanes: v128): f32 {
  const pairs = f32x4.pmax(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return max(f32x4.extract_lane(pairs, 0), f32x4.extract_lane(pairs, 1));
}

export function mulAdd(a: v128, b: v128, c: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return v128.relaxed_madd<f32>(a, b, c);
  return f32x4.add(f32x4.mul(a, b), c);
}

export function ceilDivide(a: i32, b: i32): i32 {
  return (a + b - 1) / b;
}

// V8 builds a vector constant anew at each use, in several instructions. One broadcast from memory is cheaper.
const CONSTANTS = memory.data<f32>([
  1, 1.44269504, -127, 128, 12583039, 0.693147, 0.24022242, 0.055507337, 0.009671513, 0.0013264727, -2,
]);

function constant(index: usize): v128 {
  return v128.load32_splat(CONSTANTS + 4 * index);
}

export function one(): v128 {
  return constant(0);
}

/** To within 1e-6 of the result, for results from 1e-38 to 1e38; zero below. */
export function exp(x: v128): v128 {
  const power = f32x4.pmin(f32x4.pmax(f32x4.mul(x, constant(1)), constant(2)), constant(3));
  // Adding 1.5 * 2^23 + 127 rounds to a whole number and leaves the exponent's bits in the lowest places.
  const rounded = f32x4.add(power, constant(4));
  const fraction = f32x4.sub(power, f32x4.sub(rounded, constant(4)));
  let series = mulAdd(constant(9), fraction, constant(8));
  series = mulAdd(series, fraction, constant(7));
  series = mulAdd(series, fraction, constant(6));
  series = mulAdd(series, fraction, constant(5));
  return f32x4.mul(mulAdd(series, fraction, one()), i32x4.shl(rounded, 23));
}

export function sigmoid(x: v128): v128 {
  return f32x4.div(one(), f32x4.add(one(), exp(f32x4.neg(x))));
}

export function tanh(x: v128): v128 {
  const half = f32x4.div(one(), f32x4.add(one(), exp(f32x4.mul(x, constant(10)))));
  return f32x4.sub(f32x4.add(half, half), one());
}
