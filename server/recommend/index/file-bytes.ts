import { close, readSync } from 'node:fs';

/** Part of an open file. It is plain data, so that a worker thread can hand it over. */
export interface FileBytes {
  file: { descriptor: number };
  position: number;
  length: number;
}

/** In memory, or left in a file because a request reads only a little of them. */
export type Bytes = Uint8Array | FileBytes;

export function isInFile(bytes: Bytes): bytes is FileBytes {
  return 'file' in bytes;
}

export function readBytes(bytes: Bytes, start: number, end: number): Uint8Array {
  if (!isInFile(bytes)) return bytes.subarray(start, end);
  const part = Buffer.allocUnsafe(end - start);
  if (readSync(bytes.file.descriptor, part, 0, part.length, bytes.position + start) < part.length)
    throw new Error("A file in AutoCite's cache has been cut short. Restart the editor to make it again.");
  return part;
}

const unreachable = new FinalizationRegistry<number>((descriptor) => close(descriptor, () => {}));
const watched = new WeakSet<FileBytes['file']>();

/** A request may outlive the index that it began with, so a file stays open for as long as anything can read it. */
export function closeWhenUnreachable(bytes: Bytes): void {
  if (!isInFile(bytes) || watched.has(bytes.file)) return;
  watched.add(bytes.file);
  unreachable.register(bytes.file, bytes.file.descriptor);
}
