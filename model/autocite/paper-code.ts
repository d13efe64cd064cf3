// A paper's side of a pair, packed into bytes: the vectors as int8 rows, after a few lists of plain numbers.
import * as tf from '@tensorflow/tfjs-core';
import { dequantise, quantise } from '../training/quantise';
import type { PaperCode } from '../types';
import type { Linkable } from './autocite';
import { Runs } from './side';

/** Lists of numbers that travel with the vectors. */
export type Extras = readonly (readonly number[])[];

function join(parts: readonly ArrayLike<number>[]): Float32Array {
  const all = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((start, part) => (all.set(part, start), start + part.length), 0);
  return all;
}

export function tensorsOf({ structure, link, contexts, priors, length }: Linkable): tf.Tensor2D[] {
  return [structure, link, contexts, priors, ...(length ? [length] : [])];
}

/** `values` are those of `tensorsOf(side)`. */
export function packSide(side: Linkable, values: Float32Array[], extras: readonly Extras[]): PaperCode[] {
  const width = side.structure.shape[1];
  const [structure, link, contexts, priors, length = new Float32Array()] = values;
  return extras.map((own, node) => {
    const [first, end] = side.runs.offsets.subarray(node, node + 2);
    const row = (all: Float32Array): Float32Array => all.subarray(node * width, (node + 1) * width);
    const { scales, bytes } = quantise(
      join([row(structure), row(link), contexts.subarray(first * width, end * width)]),
      width,
    );
    const lists = [scales, priors.subarray(first, end), length.subarray(node, node + 1), ...own];
    const numbers = join([[lists.length], ...lists.flatMap((list) => [[list.length], list])]);
    const code = new Int8Array(numbers.byteLength + bytes.length);
    code.set(new Int8Array(numbers.buffer));
    code.set(bytes, numbers.byteLength);
    return code;
  });
}

function unpack(code: PaperCode): { vectors: Float32Array; lists: Float32Array[] } {
  const numbers = new Float32Array(code.buffer, code.byteOffset, code.length >> 2);
  let at = 1;
  const lists = Array.from({ length: numbers[0] }, () => numbers.subarray(at + 1, (at += numbers[at] + 1)));
  return { vectors: dequantise({ scales: lists[0], bytes: code.subarray(4 * at) }), lists: lists.slice(1) };
}

export function unpackSide(codes: readonly PaperCode[], width: number): { side: Linkable; extras: Extras[] } {
  const papers = codes.map(unpack);
  const stack = (columns: number, part: (paper: (typeof papers)[number]) => Float32Array): tf.Tensor2D => {
    const values = join(papers.map(part));
    return tf.tensor2d(values, [values.length / columns, columns]);
  };
  const side = {
    structure: stack(width, ({ vectors }) => vectors.subarray(0, width)),
    link: stack(width, ({ vectors }) => vectors.subarray(width, 2 * width)),
    contexts: stack(width, ({ vectors }) => vectors.subarray(2 * width)),
    priors: stack(1, ({ lists }) => lists[0]),
    length: papers[0].lists[1].length ? stack(1, ({ lists }) => lists[1]) : undefined,
    runs: Runs.ofLengths(papers.map(({ lists }) => lists[0].length)),
  };
  return { side, extras: papers.map(({ lists }) => lists.slice(2).map((list) => [...list])) };
}
