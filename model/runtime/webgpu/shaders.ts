// The kernels of heap/device.ts in WGSL. Each defines `work(item, lane)`; `p` holds its parameters.
import { ABSENT, Gates, MapOp, MAX_HIDDEN, Reduction } from '../heap/codes';
import { type KernelArguments, type KernelName, KERNELS, REAL_PARAMETERS } from '../heap/device';
import { GEMM, TILE } from './gemm-shader';
import { RECUR, RECUR_BACK } from './recurrent-shaders';

const LANES = 256;

export interface Shader<Arguments> {
  code: string;
  /** Workgroups of `LANES` threads. */
  groups(args: Arguments): number;
}

const PRELUDE = /* wgsl */ `
  const LANES = ${LANES};
  const ABSENT = ${ABSENT};
  const MAX_HIDDEN = ${MAX_HIDDEN};
  const LSTM = ${Gates.lstm};
  const LOWEST = -3e38;
  // Integers, since a driver may rewrite the bits of a float that is denormal or not a number.
  @group(0) @binding(0) var<storage, read_write> heap: array<i32>;
  @group(0) @binding(1) var<storage> inbox: array<i32>;
  @group(0) @binding(2) var<uniform> p: Parameters;

  fn at(address: i32) -> f32 { return bitcast<f32>(heap[address]); }
  fn put(address: i32, value: f32) { heap[address] = bitcast<i32>(value); }
  fn ceilDivide(a: i32, b: i32) -> i32 { return (a + b - 1) / b; }
  fn sigmoid(x: f32) -> f32 { return 1 / (1 + exp(min(-x, 80))); }
  // Some drivers' own tanh overflows.
  fn squash(x: f32) -> f32 { return 2 * sigmoid(2 * x) - 1; }

  @compute @workgroup_size(LANES)
  fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) grid: vec3u, @builtin(local_invocation_index) lane: u32) {
    let group = i32(id.y * grid.x + id.x);
    if (group < p.groups) { work(group, i32(lane)); }
  }`;

/** A whole shader module. Its uniform holds the number of workgroups, then `parameters`. */
export function moduleCode(parameters: readonly string[], code: string): string {
  const fields = ['groups', ...parameters].map(
    (name) => `${name}: ${REAL_PARAMETERS.has(name) ? 'f32' : 'i32'}`,
  );
  return `struct Parameters { ${fields.join(', ')} }\n${PRELUDE}\n${code}`;
}

/** One thread for each `i` below `size`, a product of parameters. */
function forEach<Name extends string>(size: Name[], body: string): Shader<Record<Name, number>> {
  return {
    groups: (args) => Math.ceil(size.reduce((product, name) => product * args[name], 1) / LANES),
    code: /* wgsl */ `
      fn work(group: i32, lane: i32) {
        let i = group * LANES + lane;
        if (i >= ${size.map((name) => `p.${name}`).join(' * ')}) { return; }
        ${body}
      }`,
  };
}

const FORMULAS: Record<keyof typeof MapOp, string> = {
  Identity: 'a',
  Fill: 'p.value',
  Add: 'a + b',
  Sub: 'a - b',
  Multiply: 'a * b',
  RealDiv: 'a / b',
  Equal: 'f32(a == b)',
  Neg: '-a',
  Exp: 'exp(a)',
  Log: 'log(a)',
  Rsqrt: 'inverseSqrt(a)',
  Square: 'a * a',
  Sigmoid: 'sigmoid(a)',
  Tanh: 'squash(a)',
  Softplus: 'max(a, 0) + log(1 + exp(-abs(a)))',
  LeakyRelu: 'select(a * p.value, a, a > 0)',
  Step: 'select(p.value, 1, a > 0)',
};
const MAP_CASES = Object.entries(FORMULAS).map(
  ([name, formula]) => `case ${MapOp[name as keyof typeof MapOp]} { y = ${formula}; }`,
);

/** Folds `count` terms into `total`. It loads four before it uses any, so that they wait for memory together. */
const foldTerms = (term: string): string => /* wgsl */ `
  let isMax = p.op == ${Reduction.Max};
  let neutral = select(0, LOWEST, isMax);
  var totals = vec4f(neutral);
  for (var first = 0; first < count; first += 4) {
    var terms: vec4f;
    ${[0, 1, 2, 3].map((k) => `{ let j = min(first + ${k}, count - 1); ${term} terms[${k}] = select(neutral, term, first + ${k} == j); }`).join('\n')}
    totals = select(totals + select(terms, terms * terms, p.op == ${Reduction.SumOfSquares}), max(totals, terms), isMax);
  }
  let total = select(dot(totals, vec4f(1)), max(max(totals.x, totals.y), max(totals.z, totals.w)), isMax);`;

/** The sum or maximum over the lanes that are a multiple of `apart` from this one. */
const COMBINE = /* wgsl */ `
  var<workgroup> partial: array<f32, LANES>;

  fn combine(lane: i32, apart: i32, value: f32, isMax: bool) -> f32 {
    partial[lane] = value;
    for (var half = LANES / 2; half >= apart; half /= 2) {
      workgroupBarrier();
      if (lane < half) {
        partial[lane] = select(partial[lane] + partial[lane + half], max(partial[lane], partial[lane + half]), isMax);
      }
    }
    workgroupBarrier();
    let result = partial[lane % apart];
    workgroupBarrier();
    return result;
  }`;

const [TERMS_PER_THREAD, MOST_THREADS] = [16, 2 ** 22];

/** The commonest word's bag has thousands of entries, and one thread would keep the whole GPU waiting. */
function threadsPerSum(sums: number, longest: number): number {
  let threads = 1;
  while (threads < LANES && longest > threads * TERMS_PER_THREAD && sums * threads < MOST_THREADS)
    threads *= 2;
  return threads;
}

const BAG = /* wgsl */ `${COMBINE}
  fn work(group: i32, lane: i32) {
    // As threadsPerSum.
    var threads = 1;
    while (threads < LANES && p.longest > threads * ${TERMS_PER_THREAD} && p.count * p.width * threads < ${MOST_THREADS}) { threads *= 2; }
    let sums = LANES / threads;
    let wanted = group * sums + lane % sums;
    let i = min(wanted, p.count * p.width - 1);
    let bag = i / p.width;
    let column = i % p.width;
    let head = column / (p.width / p.heads);
    var entries = vec2(bag, bag + 1);
    if (p.offsets != ABSENT) { entries = vec2(heap[p.offsets + bag], heap[p.offsets + bag + 1]); }
    let start = entries.x + lane / sums;
    let count = ceilDivide(entries.y - start, threads);
    ${foldTerms(`
      var entry = start + j * threads;
      if (p.order != ABSENT) { entry = heap[p.order + entry]; }
      let id = heap[p.ids + entry];
      let weight = select(1, at(max(p.weights, 0) + entry * p.heads + head), p.weights != ABSENT);
      let term = select(0, weight * at(p.table + max(id, 0) * p.width + column), id >= 0);`)}
    let whole = combine(lane, sums, total, isMax);
    if (lane < sums && i == wanted) { put(p.out + i, select(0, whole, entries.x < entries.y)); }
  }`;

const SOFTMAX = /* wgsl */ `${COMBINE}
  fn logit(row: i32, column: i32) -> f32 {
    return select(at(p.x + row * p.columns + column), -1e30, p.skipped != ABSENT && heap[p.skipped + row] == column);
  }

  fn work(row: i32, lane: i32) {
    var highest: f32 = LOWEST;
    for (var i = lane; i < p.columns; i += LANES) { highest = max(highest, logit(row, i)); }
    highest = combine(lane, 1, highest, true);
    var sum = 0f;
    for (var i = lane; i < p.columns; i += LANES) { sum += exp(logit(row, i) - highest); }
    sum = combine(lane, 1, sum, false);
    for (var i = lane; i < p.columns; i += LANES) { put(p.out + row * p.columns + i, exp(logit(row, i) - highest) / sum); }
    if (lane == 0 && p.logSums != ABSENT) { put(p.logSums + row, highest + log(sum)); }
  }`;

type Shaders = { [Name in KernelName]: Shader<KernelArguments<Name>> } & {
  receive: Shader<Record<(typeof PARAMETERS.receive)[number], number>>;
};

/** The kernels, and one that moves uploaded words into the heap in their turn. */
export const PARAMETERS = { ...KERNELS, receive: ['out', 'start', 'count'] } as const;

export type ShaderName = keyof Shaders;

export const SHADERS: Shaders = {
  receive: forEach(['count'], /* wgsl */ `heap[p.out + i] = inbox[p.start + i];`),
  map: forEach(
    ['planes', 'rows', 'columns'],
    /* wgsl */ `
    let place = vec3(i / p.columns / p.rows, i / p.columns % p.rows, i % p.columns);
    let a = at(p.a + dot(place, vec3(p.aPlane, p.aRow, p.aColumn)));
    let b = at(p.b + dot(place, vec3(p.bPlane, p.bRow, p.bColumn)));
    var y: f32;
    switch (p.op) { ${MAP_CASES.join('\n')} default {} }
    put(p.out + dot(place, vec3(p.outPlane, p.outRow, 1)), y);`,
  ),
  // The parts interleave, so that neighbouring threads read neighbouring words.
  reduce: forEach(
    ['outer', 'parts', 'inner'],
    /* wgsl */ `
    let part = i / p.inner % p.parts;
    let source = p.x + (i / p.inner / p.parts * p.length + part) * p.inner + i % p.inner;
    let count = ceilDivide(p.length - part, p.parts);
    ${foldTerms('let term = at(source + j * p.parts * p.inner);')}
    put(p.out + i, p.scale * total);`,
  ),
  gemm: {
    code: GEMM,
    groups: ({ batch, m, n, parts }) => parts * batch * Math.ceil(m / TILE) * Math.ceil(n / TILE),
  },
  softmax: { code: SOFTMAX, groups: ({ rows }) => rows },
  // The hash is that of portable.ts.
  drop: forEach(
    ['count'],
    /* wgsl */ `
    var bits = u32(i) * 0x9e3779b1u + bitcast<u32>(p.seed) * 0x632be5abu;
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
    put(p.out + i, select(0, at(p.x + i) / (1 - p.rate), f32(bits >> 8) >= p.rate * 16777216));`,
  ),
  softmaxOfRuns: forEach(
    ['count', 'width'],
    /* wgsl */ `
    let start = heap[p.offsets + i / p.width] * p.width + i % p.width;
    let end = heap[p.offsets + i / p.width + 1] * p.width;
    var sum = 0f;
    if (p.dy == ABSENT) {
      var highest: f32 = LOWEST;
      for (var j = start; j < end; j += p.width) { highest = max(highest, at(p.x + j)); }
      for (var j = start; j < end; j += p.width) { sum += exp(at(p.x + j) - highest); }
      for (var j = start; j < end; j += p.width) { put(p.out + j, exp(at(p.x + j) - highest) / sum); }
    } else {
      for (var j = start; j < end; j += p.width) { sum += at(p.dy + j) * at(p.x + j); }
      for (var j = start; j < end; j += p.width) { put(p.out + j, at(p.x + j) * (at(p.dy + j) - sum)); }
    }`,
  ),
  bag: {
    code: BAG,
    groups: ({ count, width, longest }) =>
      Math.ceil((count * width * threadsPerSum(count * width, longest)) / LANES),
  },
  dotRows: forEach(
    ['count', 'heads'],
    /* wgsl */ `
    let ids = vec2(heap[p.aIds + i / p.heads], heap[p.bIds + i / p.heads]);
    let share = p.width / p.heads;
    let starts = vec2(p.a, p.b) + ids * p.width + i % p.heads * share;
    var total = 0f;
    for (var j = 0; j < select(0, share, all(ids >= vec2(0))); j++) { total += at(starts.x + j) * at(starts.y + j); }
    put(p.out + i, total);`,
  ),
  recur: { code: RECUR, groups: ({ count }) => count },
  recurBack: { code: RECUR_BACK, groups: ({ count }) => count },
  adam: forEach(
    ['count', 'width'],
    /* wgsl */ `
    // By its bits, since a shader may assume that every float is finite.
    if ((heap[p.squaredNorm] & 0x7f800000) == 0x7f800000) { return; }
    var j = i;
    if (p.rows != ABSENT) { j = heap[p.rows + i / p.width] * p.width + i % p.width; }
    let norm = sqrt(at(p.squaredNorm));
    let slope = at(p.gradient + i) * select(1, p.clipNorm / norm, norm > p.clipNorm) + p.l2 * at(p.weights + j);
    let mean = mix(slope, at(p.mean + j), p.meanDecay);
    let variance = at(p.variance + j) + (slope * slope - at(p.variance + j)) * (1 - p.varianceDecay);
    put(p.mean + j, mean);
    put(p.variance + j, variance);
    put(p.weights + j, at(p.weights + j) - p.rate * mean / (sqrt(variance) + p.epsilon));`,
  ),
};
