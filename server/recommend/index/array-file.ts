// An index on disk: a JSON header, then the typed arrays as they lie in memory, so loading is only reading.
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';

/** Raise it whenever the index, the way words become terms, or the word table changes. */
const FORMAT = 2;
const ARRAY_TYPES = { Int8Array, Uint8Array, Int16Array, Int32Array, Float32Array };
type Stored = InstanceType<(typeof ARRAY_TYPES)[keyof typeof ARRAY_TYPES]>;

/** Nested typed arrays, made from the input that `revision` names. */
interface Revised {
  revision: string;
}

const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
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

/** Undefined when the file is missing, damaged or made from another revision: it is only a cache. */
export function readArrays<Data extends Revised>(file: string, revision: string): Data | undefined {
  let descriptor: number | undefined;
  const fill = <T extends ArrayBufferView>(array: T): T => {
    if (array.byteLength) readSync(descriptor!, bytesOf(array));
    return array;
  };
  try {
    descriptor = openSync(file, 'r');
    const header = fill(Buffer.alloc(Math.min(fill(new Int32Array(1))[0], 2 ** 20))).toString();
    const stated = JSON.parse(header);
    if (stated.format !== FORMAT || stated.data.revision !== revision) return undefined;
    return JSON.parse(header, (_, value) => {
      if (!value?.array) return value;
      const array = fill(new ARRAY_TYPES[value.array as keyof typeof ARRAY_TYPES](value.length));
      if (checksum(array) !== value.checksum) throw new Error('wrong checksum');
      return array;
    }).data;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
