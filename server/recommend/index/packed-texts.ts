import { type Bytes, readBytes } from './file-bytes';
import { GrowingArray } from './growing-array';

/** Many strings, or runs of bytes, in one buffer, so that a library loads without a million allocations. */
export interface PackedTexts {
  bytes: Bytes;
  ends: Int32Array;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const MOST_BYTES_PER_CHARACTER = 3;

export class TextPacker {
  private readonly bytes = new GrowingArray(Uint8Array);
  private readonly ends = new GrowingArray(Int32Array);

  get count(): number {
    return this.ends.length;
  }

  addBytes(more: Int8Array): void {
    const { bytes } = this;
    bytes.reserve(more.length);
    bytes.values.set(more, bytes.length);
    this.ends.push((bytes.length += more.length));
  }

  add(text: string): void {
    const { bytes } = this;
    bytes.reserve(MOST_BYTES_PER_CHARACTER * text.length);
    bytes.length += encoder.encodeInto(text, bytes.values.subarray(bytes.length)).written;
    this.ends.push(bytes.length);
  }

  finish(): PackedTexts {
    return { bytes: this.bytes.finish(), ends: this.ends.finish() };
  }
}

export function bytesAt({ bytes, ends }: PackedTexts, index: number): Uint8Array {
  return readBytes(bytes, index && ends[index - 1], ends[index]);
}

export function textAt(texts: PackedTexts, index: number): string {
  return decoder.decode(bytesAt(texts, index));
}
