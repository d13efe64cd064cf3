// One string holds a whole project. A line `%! name` opens each file, and ‸ marks the cursor:
//
//   %! main.tex
//   Attention replaced recurrence~\cite{‸}.
//   %! refs.bib
//   @article{vaswani2017, ...}
//
// Text before the first such line is main.tex. The indentation that all lines share is dropped.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const CURSOR = '‸';

export interface Fixture {
  folder: string;
  /** An AUTOCITE_HOME of its own, which does not exist yet. */
  home: string;
  /** Without a marker, the end of the first file. */
  cursor: { file: string; offset: number };
  path(name: string): string;
  read(name: string): string;
  write(name: string, content: string | Uint8Array): void;
}

function splitFiles(source: string): Map<string, string> {
  const text = source.replace(/^\n/, '').replace(/\n[ \t]+$/, '\n');
  const indent = Math.min(...(text.match(/^ *(?=\S)/gm) ?? ['']).map((spaces) => spaces.length));
  const [first, ...rest] = text.replace(new RegExp(`^ {0,${indent}}`, 'gm'), '').split(/^%! (.+)\n/m);
  const files = new Map(first ? [['main.tex', first]] : []);
  for (let i = 0; i < rest.length; i += 2) files.set(rest[i], rest[i + 1]);
  return files;
}

/** Writes the project into a folder that is removed when the test ends. Use it with String.raw. */
export function fixture(source: string): Fixture {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'autocite-')));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  const folder = join(scratch, 'paper');
  const path = (name: string) => join(folder, name);
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  const files = [...splitFiles(source)];
  for (const [name, text] of files) write(name, text.replace(CURSOR, ''));
  const [name, text] = files.find(([, text]) => text.includes(CURSOR)) ?? files[0];
  return {
    folder,
    home: join(scratch, 'home'),
    cursor: { file: path(name), offset: `${text}${CURSOR}`.indexOf(CURSOR) },
    path,
    read: (name) => readFileSync(path(name), 'utf8'),
    write,
  };
}
