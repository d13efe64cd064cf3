// How kernels cut their work into items for the threads. This file is TypeScript and AssemblyScript at once.

/** Of a matrix product. Its packed operands then fit a second-level cache. */
export const BLOCK_ROWS = 128;
export const BLOCK_COLUMNS = 256;

/** Values of one row, in elementwise work. */
export const SPAN = 2048;

/** Sequences that a recurrent kernel steps together: one panel of the matrix product. */
export const GROUP = 4;
