// The TensorFlow.js operations that run on a heap. Any other fails with "Kernel ... not registered".
import * as tf from '@tensorflow/tfjs-core';
import { ABSENT, MapOp, Reduction } from './codes';
import type { Heap } from './heap';
import { gemm, map, reduce, stridesOf, type View } from './launch';

type Inputs = Record<string, tf.Tensor>;
type Attributes = tf.SumAttrs &
  tf.MaxAttrs &
  tf.SplitVAttrs &
  tf.TransposeAttrs &
  tf.SliceAttrs &
  tf.TileAttrs &
  tf.PadV2Attrs &
  tf.ReshapeAttrs &
  tf.CastAttrs &
  tf._FusedMatMulAttrs & { alpha?: number; value: number; dim: number };
type Operation = (heap: Heap, inputs: Inputs, attrs: Attributes) => tf.TensorInfo | tf.TensorInfo[];

const { backend_util: shapes, util } = tf;

/** The part of `tensor` from `starts` on. */
function view(heap: Heap, tensor: tf.Tensor, starts: number[] = [], rank: number = tensor.rank): View {
  const strides = stridesOf(tensor.shape, rank);
  return {
    address: starts.reduce((at, start, axis) => at + start * strides[axis], heap.address(tensor)),
    strides,
  };
}

function alias(heap: Heap, x: tf.Tensor, shape = x.shape, dtype = x.dtype): tf.TensorInfo {
  heap.incRef(x.dataId);
  return { dataId: x.dataId, shape, dtype };
}

function compute(heap: Heap, op: MapOp, shape: number[], a?: View, b?: View, value?: number): tf.Tensor {
  const out = heap.empty(shape, op === MapOp.Equal ? 'bool' : 'float32');
  map(heap, op, shape, view(heap, out), a, b, value);
  return out;
}

const fill = (heap: Heap, shape: number[], value: number): tf.Tensor =>
  compute(heap, MapOp.Fill, shape, undefined, undefined, value);

function slice(heap: Heap, x: tf.Tensor, starts: number[], shape: number[]): tf.TensorInfo {
  return util.arraysEqual(shape, x.shape)
    ? alias(heap, x)
    : compute(heap, MapOp.Identity, shape, view(heap, x, starts));
}

function paste(heap: Heap, x: tf.Tensor, into: tf.Tensor, starts: number[]): void {
  map(heap, MapOp.Identity, x.shape, view(heap, into, starts), view(heap, x));
}

const along = (axis: number, start: number): number[] => [...new Array<number>(axis).fill(0), start];

function unary(op: MapOp): Operation {
  return (heap, { x }, attrs) => compute(heap, op, x.shape, view(heap, x), undefined, attrs?.alpha);
}

function binary(op: MapOp): Operation {
  return (heap, { a, b }) => {
    const shape = shapes.assertAndGetBroadcastShape(a.shape, b.shape);
    return compute(heap, op, shape, view(heap, a, [], shape.length), view(heap, b, [], shape.length));
  };
}

function reduction(op: Reduction, isMean = false): Operation {
  return (heap, { x }, { axis, reductionIndices, keepDims }) => {
    const axes = util.parseAxisParam(axis ?? reductionIndices, x.shape).toSorted((a, b) => a - b);
    const [kept] = shapes.computeOutAndReduceShapes(x.shape, axes);
    const out = heap.empty(keepDims ? shapes.expandShapeToKeepDim(kept, axes) : kept);
    heap.briefly(() => {
      // One pass for each run of neighbouring axes, from the innermost.
      let [from, shape] = [heap.address(x), x.shape];
      do {
        const end = (axes.pop() ?? -1) + 1;
        let start = Math.max(end - 1, 0);
        while (axes.at(-1) === start - 1) start = axes.pop()!;
        const [outer, length, inner] = [shape.slice(0, start), shape.slice(start, end), shape.slice(end)].map(
          util.sizeFromShape,
        );
        const to = axes.length > 0 ? heap.borrow(outer * inner) : heap.address(out);
        reduce(heap, { op, scale: isMean ? 1 / length : 1, out: to, x: from, outer, length, inner });
        [from, shape] = [to, shape.toSpliced(start, end - start)];
      } while (axes.length > 0);
    });
    return out;
  };
}

const matMul: Operation = (heap, { a, b, bias }, { transposeA, transposeB, activation = 'linear' }) => {
  const [m, k] = transposeA ? a.shape.slice(-2).reverse() : a.shape.slice(-2);
  const [depth, n] = transposeB ? b.shape.slice(-2).reverse() : b.shape.slice(-2);
  const batchShape = shapes.assertAndGetBroadcastShape(a.shape.slice(0, -2), b.shape.slice(0, -2));
  const batch = util.sizeFromShape(batchShape);
  const strideOf = (x: tf.Tensor, size: number): number => {
    util.assert(x.size === size || x.size === batch * size, () => 'matMul broadcasts a whole batch or none.');
    return x.size === size ? 0 : size;
  };
  util.assert(k === depth, () => `matMul of [${a.shape}] by [${b.shape}].`);
  util.assert(activation === 'linear' && (bias?.size ?? n) === n, () => 'matMul fuses only a bias row.');
  const out = heap.empty([...batchShape, m, n]);
  // prettier-ignore
  gemm(heap, {
    out: heap.address(out), a: heap.address(a), b: heap.address(b), bias: heap.address(bias), batch, m, n, k,
    transposeA: Number(transposeA), transposeB: Number(transposeB), aBatch: strideOf(a, m * k), bBatch: strideOf(b, k * n),
  });
  return out;
};

const fromCodes = (names: string, make: (op: MapOp) => Operation): Record<string, Operation> =>
  Object.fromEntries(names.split(' ').map((name) => [name, make(MapOp[name as keyof typeof MapOp])]));

const OPERATIONS: Record<string, Operation> = {
  ...fromCodes('Neg Exp Log Rsqrt Square Sigmoid Tanh Softplus LeakyRelu Step', unary),
  ...fromCodes('Add Sub Multiply RealDiv Equal', binary),
  Relu: unary(MapOp.LeakyRelu),
  Sum: reduction(Reduction.Sum),
  Mean: reduction(Reduction.Sum, true),
  Max: reduction(Reduction.Max),
  BatchMatMul: matMul,
  _FusedMatMul: matMul,
  Identity: (heap, { x }) => alias(heap, x),
  Cast(heap, { x }, { dtype }) {
    util.assert(dtype === 'float32', () => `No cast to ${dtype}.`);
    return alias(heap, x, x.shape, dtype);
  },
  Reshape: (heap, { x }, { shape }) => alias(heap, x, util.inferFromImplicitShape(shape, x.size)),
  ExpandDims: (heap, { input }, { dim }) =>
    alias(heap, input, input.shape.toSpliced(dim < 0 ? input.rank + 1 + dim : dim, 0, 1)),
  Fill: (heap, _inputs, { shape, value }) => fill(heap, shape, value),
  Softmax(heap, { logits }) {
    const out = heap.empty(logits.shape);
    const columns = logits.shape.at(-1)!;
    const addresses = { out: heap.address(out), x: heap.address(logits), logSums: ABSENT, skipped: ABSENT };
    heap.device.run('softmax', { ...addresses, rows: logits.size / (columns || 1), columns });
    return out;
  },
  Transpose(heap, { x }, { perm }) {
    const { address, strides } = view(heap, x);
    const permuted = (values: number[]): number[] => perm.map((axis) => values[axis]);
    return compute(heap, MapOp.Identity, permuted(x.shape), { address, strides: permuted(strides) });
  },
  Tile(heap, { x }, { reps }) {
    const out = heap.empty(x.shape.map((size, axis) => size * reps[axis]));
    const copies = x.shape.flatMap((size, axis) => [reps[axis], size]);
    const repeated = {
      address: heap.address(x),
      strides: stridesOf(x.shape).flatMap((stride) => [0, stride]),
    };
    map(heap, MapOp.Identity, copies, { address: heap.address(out), strides: stridesOf(copies) }, repeated);
    return out;
  },
  Slice(heap, { x }, { begin, size }) {
    const [starts, shape] = tf.slice_util.parseSliceParams(x, begin, size);
    tf.slice_util.assertParamsValid(x, starts, shape);
    return slice(heap, x, starts, shape);
  },
  SplitV(heap, { x }, attrs) {
    const [axis] = util.parseAxisParam(attrs.axis, x.shape);
    let end = 0;
    return shapes.prepareSplitSize(x, attrs.numOrSizeSplits, axis).map((size) => {
      end += size;
      return slice(heap, x, along(axis, end - size), x.shape.with(axis, size));
    });
  },
  Concat(heap, inputs, attrs) {
    const parts = Object.values(inputs);
    const [axis] = util.parseAxisParam(attrs.axis, parts[0].shape);
    const partShapes = parts.map(({ shape }) => shape);
    shapes.assertParamsConsistent(partShapes, axis);
    const out = heap.empty(shapes.computeOutShape(partShapes, axis));
    let start = 0;
    for (const part of parts) {
      paste(heap, part, out, along(axis, start));
      start += part.shape[axis];
    }
    return out;
  },
  PadV2(heap, { x }, { paddings, constantValue }) {
    const out = fill(
      heap,
      paddings.map(([before, after], axis) => before + x.shape[axis] + after),
      constantValue,
    );
    paste(
      heap,
      x,
      out,
      paddings.map(([before]) => before),
    );
    return out;
  },
};

export function registerOperations(backendName: string): void {
  for (const [kernelName, operation] of Object.entries(OPERATIONS)) {
    if (tf.getKernel(kernelName, backendName)) continue;
    const kernelFunc: tf.KernelFunc = ({ backend, inputs, attrs }) =>
      operation(backend as Heap, inputs as Inputs, attrs as never);
    tf.registerKernel({ kernelName, backendName, kernelFunc });
  }
}
