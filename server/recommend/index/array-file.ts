// A cache on disk: a JSON header, then the typed arrays as they lie in memory, so loading is only reading.
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import { bytesOf } from '../../../model/training/quantise';
import type { FileBytes } from './file-bytes';

/** Raise it whenever the same library would give another index or other codes: see ARCHITECTURE.md. */
const FORMAT = 2;
const ARRAY_TYPES = { Int8Array, Uint8Array, Int16Array, Int32Array, Float32Array };
type Stored = InstanceType<(typeof ARRAY_TYPES)[keyof typeof ARRAY_TYPES]>;

/** Nested typed arrays, made from the input that `revision` names. */
export interface Revised {
  revision: string;
}

const checksum = (array: ArrayBufferView): number => (array.byteLength ? crc32(bytesOf(array)) : 0);

/** The memory behind an index, to hand it to another thread without a copy. */
export function buffersOf(part: object): ArrayBuffer[] {
  if (ArrayBuffer.isView(part)) return [part.buffer as ArrayBuffer];
  return Object.values(part).flatMap((value) => (typeof value === 'object' ? buffersOf(value) : []));
}

/** The index with each array replaced by its description, and the arrays in that order. */
function takeApart(data: Revised): { header: string; arrays: Stored[] } {
  const arrays: Stored[] = [];
  const header = JSON.stringify({ format: FORMAT, data }, (_, value) => {
    if (!ArrayBuffer.isView(value)) return value;
    arrays.push(value as Stored);
    return { array: value.constructor.name, length: (value as Stored).length, checksum: checksum(value) };
  });
  return { header, arrays };
}

export async function writeArrays(file: string, data: Revised): Promise<void> {
  const { header, arrays } = takeApart(data);
  const partial = `${file}.${randomUUID()}.partial`;
  await mkdir(dirname(file), { recursive: true });
  try {
    await writeFile(
      partial,
      [Int32Array.of(Buffer.byteLength(header)), Buffer.from(header), ...arrays].map(bytesOf),
    );
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}

type Description = { array: keyof typeof ARRAY_TYPES; length: number; checksum: number };

function checksumInFile({ file, position, length }: FileBytes): number {
  const piece = Buffer.allocUnsafe(2 ** 18);
  let sum = 0;
  for (let at = 0; at < length; at += piece.length) {
    const read = readSync(file.descriptor, piece, 0, Math.min(piece.length, length - at), position + at);
    sum = crc32(piece.subarray(0, read), sum);
  }
  return sum;
}

/**
 * Undefined when the file is missing, damaged or made from another revision: it is only a cache.
 * The `bytes` of the parts named in `leftInFile` become FileBytes, and the file then stays open.
 */
export function readArrays<Data extends Revised>(
  path: string,
  revision: string,
  leftInFile: readonly (keyof Data)[] = [],
): Data | undefined {
  let file: FileBytes['file'] | undefined;
  let data: Data | undefined;
  let position = 0;
  const fill = <T extends ArrayBufferView>(array: T): T => {
    if (array.byteLength) readSync(file!.descriptor, bytesOf(array), 0, array.byteLength, position);
    position += array.byteLength;
    return array;
  };
  const leave = (length: number): FileBytes => ({
    file: file!,
    position: (position += length) - length,
    length,
  });
  const load = ({ array, length, checksum: stated }: Description, left: boolean): Stored | FileBytes => {
    const loaded = left ? leave(length) : fill(new ARRAY_TYPES[array](length));
    if (('file' in loaded ? checksumInFile(loaded) : checksum(loaded)) !== stated) throw new Error('damaged');
    return loaded;
  };
  try {
    file = { descriptor: openSync(path, 'r') };
    const header = JSON.parse(fill(Buffer.alloc(Math.min(fill(new Int32Array(1))[0], 2 ** 20))).toString());
    if (header.format !== FORMAT || header.data.revision !== revision) return undefined;
    const left = leftInFile.map((name) => header.data[name].bytes);
    const restore = (part: object): object =>
      'array' in part
        ? load(part as Description, left.includes(part))
        : Object.fromEntries(
            Object.entries(part).map(([name, value]) => [
              name,
              typeof value === 'object' ? restore(value) : value,
            ]),
          );
    return (data = restore(header.data) as Data);
  } catch {
    return undefined;
  } finally {
    if (file && !(data && leftInFile.length)) closeSync(file.descriptor);
  }
}
