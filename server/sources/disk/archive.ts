import { readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Parser, type ReadEntry } from 'tar';
import { UserError } from '../../errors';

/** arXiv takes 50 MB. */
const MOST_MEGABYTES = 256;
const MOST_BYTES = MOST_MEGABYTES * 2 ** 20;
const TOO_LARGE = `it holds more than ${MOST_MEGABYTES} MB`;
/** The name given to a source that is one compressed file. */
const SINGLE_FILE = 'main.tex';

const holds = (bytes: Buffer, offset: number, mark: string): boolean =>
  bytes.toString('latin1', offset, offset + mark.length) === mark;
const isGzip = (bytes: Buffer): boolean => holds(bytes, 0, '\x1f\x8b');

function inflate(bytes: Buffer): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: MOST_BYTES });
  } catch (error) {
    throw new UserError(error instanceof RangeError ? TOO_LARGE : 'it is cut off or damaged');
  }
}

function faultOf({ path, type }: ReadEntry): string | undefined {
  if (type === 'SymbolicLink' || type === 'Link') return `it holds a link, ${path}`;
  if (/^([\\/]|[A-Za-z]:)|(^|[\\/])\.\.([\\/]|$)/.test(path))
    return `it holds a path outside itself, ${path}`;
  return undefined;
}

function untar(bytes: Buffer): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  return new Promise((resolve, reject) => {
    const parser = new Parser({
      strict: true,
      onReadEntry(entry) {
        const fault = faultOf(entry);
        if (fault) reject(new UserError(fault));
        const chunks: Buffer[] = [];
        entry.on('data', (chunk) => chunks.push(chunk));
        // macOS adds a twin that starts with "._" to each file.
        if (entry.type !== 'Directory' && !posix.basename(entry.path).startsWith('._'))
          entry.on('end', () => files.set(posix.normalize(entry.path), Buffer.concat(chunks)));
      },
    });
    parser.on('error', () => reject(new UserError('it is cut off or damaged')));
    parser.on('end', () => resolve(files));
    parser.end(bytes);
  });
}

/**
 * An arXiv download, told by its bytes since its name says little: a tar archive, one LaTeX file or a PDF,
 * gzipped or not. It is unpacked in memory, so nothing in it reaches the disk.
 */
export async function unpack(
  file: string,
): Promise<{ pdf: Uint8Array } | { files: Map<string, Uint8Array> }> {
  if (statSync(file).size > MOST_BYTES) throw new UserError(TOO_LARGE);
  const stored = readFileSync(file);
  const bytes = isGzip(stored) ? inflate(stored) : stored;
  if (isGzip(bytes)) throw new UserError('it is compressed twice');
  if (holds(bytes, 0, '%PDF')) return { pdf: bytes };
  return { files: holds(bytes, 257, 'ustar') ? await untar(bytes) : new Map([[SINGLE_FILE, bytes]]) };
}
