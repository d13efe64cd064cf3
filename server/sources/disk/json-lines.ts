import { createReadStream, statSync } from 'node:fs';
import { basename } from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { messageOf, UserError } from '../../errors';
import type { Job } from '../../job';
import { counted } from '../../wording';

const LONGEST_LINE = 64 * 2 ** 20;
const CHUNK_BYTES = 2 ** 20;
/** Past this many, skipped lines are only counted. */
const MOST_WARNINGS = 10;
const NEWLINE = 10;

async function* linesOf(bytes: Readable): AsyncIterable<Buffer[]> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of bytes as AsyncIterable<Buffer>) {
    const lines: Buffer[] = [];
    rest = Buffer.concat([rest, chunk]);
    for (let end; (end = rest.indexOf(NEWLINE)) >= 0; rest = rest.subarray(end + 1))
      lines.push(rest.subarray(0, end));
    if (rest.length > LONGEST_LINE) throw new UserError(`a line is longer than ${LONGEST_LINE / 2 ** 20} MB`);
    yield lines;
  }
  yield [rest];
}

function causeOf(error: unknown): string {
  if (error instanceof z.ZodError) {
    const [{ path, message }] = error.issues;
    return path.length ? `"${path.join('.')}": ${message}` : message;
  }
  if ((error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return 'it is not UTF-8';
  return error instanceof SyntaxError ? 'it is not JSON' : messageOf(error);
}

/** Streams a .jsonl or .jsonl.gz file in batches. A line on which `read` throws is skipped with a warning. */
export async function* readJsonLines<T>(
  file: string,
  read: (value: unknown) => T,
  job: Job,
): AsyncIterable<T[]> {
  const total = statSync(file).size;
  const raw = createReadStream(file, { highWaterMark: CHUNK_BYTES / 4 });
  // The pipeline hands any error on to the stream that is read.
  const bytes = /\.gz$/i.test(file) ? pipeline(raw, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : raw;
  const utf8 = new TextDecoder('utf-8', { fatal: true });
  const warn = (message: string): void => job.report({ type: 'warning', message });
  let [lineNumber, skipped] = [0, 0];
  try {
    for await (const lines of linesOf(bytes)) {
      const batch: T[] = [];
      for (const line of lines) {
        lineNumber++;
        try {
          const text = utf8.decode(line);
          if (text.trim()) batch.push(read(JSON.parse(text)));
        } catch (error) {
          if (++skipped <= MOST_WARNINGS) warn(`Skipped ${file}:${lineNumber}: ${causeOf(error)}.`);
        }
      }
      if (total > CHUNK_BYTES)
        job.report({ type: 'progress', task: `Reading ${basename(file)}`, done: raw.bytesRead, total });
      yield batch;
    }
  } catch (error) {
    throw new UserError(`${basename(file)} cannot be read past line ${lineNumber} (${messageOf(error)})`);
  }
  if (skipped > MOST_WARNINGS) warn(`Skipped ${counted(skipped - MOST_WARNINGS, 'more line')} of ${file}.`);
}
