// Turns shapes into the arguments of the three general kernels.
import { MapOp, Reduction } from './codes';
import type { KernelArguments } from './device';
import type { Heap } from './heap';

/** Some of a tensor's values: a stride for each axis of the shape that is walked, 0 to repeat. */
export interface View {
  address: number;
  strides: number[];
}

/** The strides of a tensor of `shape` when it is broadcast to `rank` axes. */
export function stridesOf(shape: readonly number[], rank = shape.length): number[] {
  const strides = new Array<number>(rank).fill(0);
  for (let back = 1, stride = 1; back <= shape.length; back++) {
    const size = shape[shape.length - back];
    if (size !== 1) strides[rank - back] = stride;
    stride *= size;
  }
  return strides;
}

interface Axis {
  size: number;
  out: number;
  a: number;
  b: number;
}

const UNIT_AXIS: Axis = { size: 1, out: 1, a: 0, b: 0 };

/** Innermost first, with neighbours merged wherever all three views allow it. */
function mergeAxes(shape: readonly number[], out: View, a: View, b: View): Axis[] {
  const axes: Axis[] = [];
  for (let i = shape.length - 1; i >= 0; i--) {
    if (shape[i] === 1) continue;
    const axis = { size: shape[i], out: out.strides[i], a: a.strides[i], b: b.strides[i] };
    const inner = axes.at(-1);
    const continues = (view: keyof Axis): boolean => axis[view] === inner![view] * inner!.size;
    if (inner && continues('out') && continues('a') && continues('b')) inner.size *= axis.size;
    else axes.push(axis);
  }
  if (axes[0]?.out !== 1) axes.unshift(UNIT_AXIS);
  return axes;
}

export function map(
  heap: Heap,
  op: MapOp,
  shape: readonly number[],
  out: View,
  a = out,
  b = a,
  value = 0,
): void {
  if (shape.includes(0)) return;
  const [column, row = UNIT_AXIS, plane = UNIT_AXIS, ...outer] = mergeAxes(shape, out, a, b);
  const walk = (depth: number, out: number, a: number, b: number): void => {
    const axis = outer[depth];
    if (axis)
      for (let i = 0; i < axis.size; i++) walk(depth + 1, out + i * axis.out, a + i * axis.a, b + i * axis.b);
    else {
      // prettier-ignore
      heap.device.run('map', {
        op, value, planes: plane.size, rows: row.size, columns: column.size,
        out, outPlane: plane.out, outRow: row.out,
        a, aPlane: plane.a, aRow: row.a, aColumn: column.a,
        b, bPlane: plane.b, bRow: row.b, bColumn: column.b,
      });
    }
  };
  walk(0, out.address, a.address, b.address);
}

/** [outer, length, inner] to [outer, inner], times `scale`. */
export function reduce(heap: Heap, args: Omit<KernelArguments<'reduce'>, 'parts'>): void {
  const { op, outer, length, inner } = args;
  const parts = heap.device.parts(outer * inner, length);
  if (parts === 1) return heap.device.run('reduce', { ...args, parts });
  heap.briefly(() => {
    const partial = heap.borrow(outer * parts * inner);
    heap.device.run('reduce', { ...args, out: partial, scale: 1, parts });
    reduce(heap, { ...args, op: op === Reduction.Max ? op : Reduction.Sum, x: partial, length: parts });
  });
}

export function gemm(heap: Heap, args: Omit<KernelArguments<'gemm'>, 'parts'>): void {
  const size = args.batch * args.m * args.n;
  const parts = heap.device.parts(size, args.k);
  if (parts === 1) return heap.device.run('gemm', { ...args, parts });
  heap.briefly(() => {
    const partial = heap.borrow(parts * size);
    heap.device.run('gemm', { ...args, out: partial, parts });
    reduce(heap, {
      op: Reduction.Sum,
      scale: 1,
      out: args.out,
      x: partial,
      outer: 1,
      length: parts,
      inner: size,
    });
  });
}
