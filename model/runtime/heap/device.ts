/**
 * The kernels that a device provides, with their parameters in the order that they are passed. Tensors are
 * row-major and are named by their address, counted in 32-bit words.
 */
// prettier-ignore
export const KERNELS = {
  /** Elementwise over [planes, rows, columns], each operand with its own strides. A row of `out` is contiguous. */
  map: [
    'op', 'value', 'planes', 'rows', 'columns', 'out', 'outPlane', 'outRow',
    'a', 'aPlane', 'aRow', 'aColumn', 'b', 'bPlane', 'bRow', 'bColumn',
  ],
  /** [outer, length, inner] to [outer, parts, inner]; each part covers a share of `length`. */
  reduce: ['op', 'scale', 'out', 'x', 'outer', 'length', 'inner', 'parts'],
  /** [batch, m, k] times [batch, k, n] to [parts, batch, m, n]; each part covers a share of `k`. */
  gemm: ['out', 'a', 'b', 'bias', 'batch', 'm', 'n', 'k', 'parts', 'transposeA', 'transposeB', 'aBatch', 'bBatch'],
  softmax: ['out', 'logSums', 'x', 'skipped', 'rows', 'columns'],
  drop: ['out', 'x', 'count', 'rate', 'seed'],
  /** Of each column within each run of rows. With `dy`, `x` is that softmax and `out` the gradient of its input. */
  softmaxOfRuns: ['out', 'x', 'dy', 'offsets', 'count', 'width', 'rows'],
  /**
   * Without `offsets`, each id is a bag of its own. With `order`, the ids and weights are read in that order. The
   * last two only help to share out the work.
   */
  bag: ['op', 'out', 'table', 'offsets', 'ids', 'weights', 'order', 'count', 'width', 'heads', 'entries', 'longest'],
  dotRows: ['out', 'a', 'aIds', 'b', 'bIds', 'count', 'width', 'heads'],
  /** Leaves, for each entry, what `recurBack` needs in `activations`, `memory` and `previous`. */
  recur: [
    'gates', 'hidden', 'count', 'reverse', 'offsets', 'order', 'activations', 'memory', 'previous',
    'ids', 'projected', 'recurrent', 'initial', 'states',
  ],
  /** Overwrites `activations` with the gradient of each entry's input. For an LSTM, `dFed` is the same tensor. */
  recurBack: [
    'gates', 'hidden', 'count', 'reverse', 'offsets', 'order', 'activations', 'memory', 'previous',
    'transposed', 'dStates', 'dFed', 'dInitial',
  ],
  adam: [
    'weights', 'mean', 'variance', 'gradient', 'rows', 'count', 'width',
    'squaredNorm', 'clipNorm', 'rate', 'l2', 'meanDecay', 'varianceDecay', 'epsilon',
  ],
} as const;

/** All other parameters are integers. */
export const REAL_PARAMETERS = new Set(
  'value scale rate clipNorm l2 meanDecay varianceDecay epsilon'.split(' '),
);

export type KernelName = keyof typeof KERNELS;
export type KernelArguments<Name extends KernelName> = Record<(typeof KERNELS)[Name][number], number>;

/** One flat memory and the kernels that work in it. Calls take effect in order. */
export interface Device {
  /** The memory below it is the device's own. */
  readonly firstAddress: number;
  /** Makes every address below `words` usable, or throws. */
  reserve(words: number): void;
  write(address: number, values: Float32Array | Int32Array): void;
  /** The address of a copy that lasts for the next kernel, if the device has a cheaper way to make one than `write`. */
  stage?(values: Int32Array): number | undefined;
  /** A copy. A GPU cannot give it at once. */
  read(address: number, count: number): Float32Array | Promise<Float32Array>;
  run<Name extends KernelName>(kernel: Name, args: KernelArguments<Name>): void;
  /** Into how many parts to cut `outputs` sums of `length` terms each, so that the device has enough to share out. */
  parts(outputs: number, length: number): number;
  dispose(): void;
}
