import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

/** The rows of a benchmark's .jsonl.gz file. */
export function readRows<Row>(file: string): Row[] {
  const lines = gunzipSync(readFileSync(file)).toString().trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}
