// Numbers that the host and both sets of kernels agree on. This file is TypeScript and AssemblyScript at once.

/** What the `map` kernel computes from `a`, `b` and its `value`. */
export enum MapOp {
  Identity,
  Fill,
  Add,
  Sub,
  Multiply,
  RealDiv,
  Equal,
  Neg,
  Exp,
  Log,
  Rsqrt,
  Square,
  Sigmoid,
  Tanh,
  Softplus,
  LeakyRelu,
  Step,
}

export enum Reduction {
  Sum,
  Max,
  SumOfSquares,
}

/** A cell's code is its number of gates. */
export enum Gates {
  gru = 3,
  lstm = 4,
}

/** In place of an address that a kernel can do without. */
export const ABSENT = -1;

/** Recurrent kernels keep their state in scratch memory of a fixed size. */
export const MAX_HIDDEN = 256;
