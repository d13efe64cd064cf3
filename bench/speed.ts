// Times every feature through the language server and the command line. Run `npm run build` first.
//
//   npm run bench -- [FILE.tex | FILE.bib | DATASET]... [--entries N,...] [--contexts N,...] [--samples N] [--cpu]
//
// Each argument is a column: a manuscript, the example with that .bib added, or the example with that library.
// --entries and --contexts copy the .bib files and datasets to those sizes. --cpu counts CPU time, for a busy machine.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { LineIndex } from '../server/project/lines';
import type { Manuscript } from '../server/project/manuscript';
import { Workspace } from '../server/project/workspace';
import {
  bibliographyCase,
  type Case,
  EXAMPLE_BIB,
  EXAMPLE_CASE,
  libraryCase,
  manuscriptCase,
} from './speed/cases';
import { runCommand } from './speed/program';
import { type Plan, timeSession } from './speed/session';
import { Column, markdownTable } from './speed/table';

const DEFAULT_ENTRIES = 5000;

const { values: options, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: {
    entries: { type: 'string' },
    contexts: { type: 'string' },
    samples: { type: 'string', default: '20' },
    cpu: { type: 'boolean', default: false },
  },
});

/** Each makes its case in a scratch folder. */
function chosenCases(): ((folder: string) => Case)[] {
  const sizes = (list?: string): (number | undefined)[] => list?.split(',').map(Number) ?? [undefined];
  const ofBib = (bib: string, list?: string): ((folder: string) => Case)[] =>
    sizes(list).map((count) => (folder) => bibliographyCase(folder, bib, count));
  if (!paths.length)
    return [() => EXAMPLE_CASE, ...ofBib(EXAMPLE_BIB, options.entries ?? String(DEFAULT_ENTRIES))];
  return paths.flatMap((path) => {
    if (path.endsWith('.tex')) return [() => manuscriptCase(path)];
    if (path.endsWith('.bib')) return ofBib(path, options.entries);
    return sizes(options.contexts).map((count) => (folder: string) => libraryCase(folder, path, count));
  });
}

/** Citations spread over the longest file that has any. */
function placesIn({ files, citations, entries }: Manuscript): Plan['places'] {
  const plain = citations.filter(
    ({ keys: [first], form }) => form !== 'silent' && first && !first.indirect && entries.has(first.key),
  );
  const [longest] = [...new Set(plain.map(({ file }) => file))].sort(
    (a, b) => files.get(b)!.length - files.get(a)!.length,
  );
  const own = plain.filter(({ file }) => file === longest);
  const count = Math.min(Number(options.samples), own.length);
  return Array.from({ length: count }, (_, index) => {
    const { file, start, keys } = own[Math.floor((index * own.length) / count)];
    return { file, offset: start, keyOffset: keys[0].start };
  });
}

async function timeCase({ name, file, library }: Case, home: string): Promise<Column> {
  const column = new Column(name);
  const command = async (row: string, ...args: string[]): Promise<number> => {
    const { cpuMs, wallMs, peakMegabytes } = await runCommand(home, ...args);
    column.add(row, options.cpu ? cpuMs : wallMs);
    return peakMegabytes;
  };
  const manuscript = new Workspace().manuscriptOf(file);
  const { root, files, entries, citations } = manuscript;
  column.add('LaTeX, KB', [...files.values()].reduce((sum, text) => sum + text.length, 0) / 1024);
  column.add('cite commands', citations.length);
  column.add('entries', entries.size);
  if (library) column.add('add at its peak, MB', await command('autocite add DATASET', 'add', library));

  const places = placesIn(manuscript);
  await timeSession({ home, root, places, cpu: options.cpu }, column);
  const { line, character } = new LineIndex(files.get(places[0].file)!).positionAt(places[0].keyOffset);
  await command('autocite check', 'check', root);
  await command('autocite suggest', 'suggest', root);
  await command(
    'autocite suggest at a position',
    'suggest',
    `${places[0].file}:${line + 1}:${character + 1}`,
  );
  if (!library) await command('autocite add MANUSCRIPT', 'add', root);
  return column;
}

const columns: Column[] = [];
for (const makeCase of chosenCases()) {
  const scratch = mkdtempSync(join(tmpdir(), 'autocite-bench-'));
  try {
    const chosen = makeCase(join(scratch, 'input'));
    console.error(`Timing ${chosen.name}`);
    columns.push(await timeCase(chosen, join(scratch, 'home')));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
console.log(markdownTable(`${options.cpu ? 'CPU ms' : 'ms'}: median / 95th percentile`, columns));
console.log(`\nNode ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
