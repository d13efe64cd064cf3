import { GrowingArray } from './growing-array';

/** Many strings in one buffer, so that a library loads without a million allocations. */
export interface PackedTexts {
  bytes: Uint8Array;
  ends: Int32Array;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const MOST_BYTES_PER_CHARACTER = 3;

export class TextPacker {
  private readonly bytes = new GrowingArray(Uint8Array);
  private readonly ends = new GrowingArray(Int32Array);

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

export function textAt({ bytes, ends }: PackedTexts, index: number): string {
  return decoder.decode(bytes.subarray(index && ends[index - 1], ends[index]));
}
