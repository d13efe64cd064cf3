// The kernels of heap/device.ts. Each takes its thread's scratch memory and a range of items before its own
// parameters. Addresses count words.
export { adam, drop, map } from './elementwise';
export { gemm } from './gemm';
export { recur, recurBack } from './recurrent';
export { bag, dotRows, reduce, softmax } from './reductions';
export { softmaxOfRuns } from './runs';
