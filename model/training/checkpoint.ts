// One file holds both networks, and serves every backend: a digest, the length of a JSON header, the header, and
// the tensors. Tables are stored as bytes, at a quarter of the size.
import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { AutoCiteConfig } from '../autocite/config';
import type { NcnConfig } from '../ncn/config';
import { bytesOf, dequantise, quantise, type Quantised } from './quantise';

export interface StoredTensor {
  shape: number[];
  /** Unpacked on demand, so that only one table at a time is held twice. */
  values(): Float32Array;
  /** A table as the file holds it. */
  quantised?: Quantised;
  /** What each row stands for, in a table whose rows differ from one library to the next. */
  keys?: readonly string[];
}

export interface Design {
  autocite: AutoCiteConfig;
  ncn: NcnConfig;
  /** The ids of the papers that have a residual. */
  papers: readonly string[];
  /** The decoder's words in their usual spelling, commonest first. */
  words: readonly string[];
}

export interface Checkpoint extends Design {
  tensors: ReadonlyMap<string, StoredTensor>;
}

interface Header extends Design {
  format: number;
  tensors: { name: string; shape: number[]; keys?: 'papers' | 'words' }[];
}

const FORMAT = 1;
const DIGEST_BYTES = 20;
const HEADER_START = DIGEST_BYTES + 4;

const sizeOf = (shape: number[]): number => shape.reduce((a, b) => a * b, 1);
const isTable = (shape: number[]): boolean => shape[0] > 1000 && shape[1] > 1;

export async function writeCheckpoint(file: string, { tensors, ...design }: Checkpoint): Promise<void> {
  const list = [...tensors].map(([name, { shape, keys }]): Header['tensors'][number] => ({
    name,
    shape,
    keys: keys && (keys === design.papers ? 'papers' : 'words'),
  }));
  const header = Buffer.from(JSON.stringify({ format: FORMAT, ...design, tensors: list } satisfies Header));
  const data = [...tensors.values()].flatMap(({ shape, values }) =>
    isTable(shape) ? Object.values(quantise(values(), shape[1])) : [values()],
  );
  const bytes = Buffer.concat([Buffer.alloc(HEADER_START), header, ...data.map(bytesOf)]);
  bytes.writeUInt32LE(header.length, DIGEST_BYTES);
  hash('sha1', bytes.subarray(DIGEST_BYTES), 'buffer').copy(bytes);
  const { default: writeFileAtomic } = await import('write-file-atomic');
  await writeFileAtomic(file, bytes);
}

/** The version is the digest of `bytes`, the file from which the tensors are unpacked. */
export async function readCheckpoint(file: string): Promise<Checkpoint & { version: string; bytes: Buffer }> {
  const bytes = await readFile(file);
  const version = bytes.toString('hex', 0, DIGEST_BYTES);
  if (hash('sha1', bytes.subarray(DIGEST_BYTES)) !== version)
    throw new Error(`The model file ${file} is damaged.`);
  let position = HEADER_START + bytes.readUInt32LE(DIGEST_BYTES);
  const {
    format,
    tensors: list,
    ...design
  }: Header = JSON.parse(bytes.toString('utf8', HEADER_START, position));
  if (format !== FORMAT) throw new Error(`The model file ${file} belongs to another version of AutoCite.`);

  const take = (length: number): Buffer => bytes.subarray(position, (position += length));
  // Copied, since floats must be aligned.
  const floats = (part: Buffer): Float32Array => new Float32Array(new Uint8Array(part).buffer);
  const reader = (shape: number[]): Pick<StoredTensor, 'values' | 'quantised'> => {
    const numbers = take(4 * (isTable(shape) ? shape[0] : sizeOf(shape)));
    if (!isTable(shape)) return { values: () => floats(numbers) };
    const { buffer, byteOffset, length } = take(sizeOf(shape));
    const quantised = { scales: floats(numbers), bytes: new Int8Array(buffer, byteOffset, length) };
    return { quantised, values: () => dequantise(quantised) };
  };
  const tensors = new Map(
    list.map(({ name, shape, keys }) => [name, { shape, ...reader(shape), keys: keys && design[keys] }]),
  );
  return { ...design, tensors, version, bytes };
}
