import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { readBib } from '../../server/bibtex/entries';
import { Tally } from './corpus';

/** A style that prints each key, with a star when the entry has a title. */
const STYLE = `ENTRY { title } {} {}
FUNCTION {default.type} { cite$ title empty$ { "" } { " *" } if$ * write$ newline$ }
READ ITERATE {call.type$}
`;

function bibtexReads(file: string, scratch: string): string[] {
  copyFileSync(file, join(scratch, 'in.bib'));
  const run = spawnSync('bibtex', ['-terse', 'job'], { cwd: scratch, stdio: 'ignore' });
  if (run.error) throw run.error;
  return readFileSync(join(scratch, 'job.bbl'), 'utf8').replaceAll('\n  ', ' ').split('\n').filter(Boolean);
}

/** Compares the entries of every .bib under a folder with those that BibTeX itself reads. */
export function measureEntries(data: string): Tally[] {
  const kept = new Tally('Entries that BibTeX reads, kept');
  const titled = new Tally('Of those with a title, kept with a title');
  const scratch = mkdtempSync(join(tmpdir(), 'autocite-bibtex-'));
  writeFileSync(join(scratch, 'keys.bst'), STYLE);
  writeFileSync(join(scratch, 'job.aux'), '\\citation{*}\n\\bibstyle{keys}\n\\bibdata{in}\n');
  const files = globSync('**/*.bib', { cwd: data, absolute: true });
  for (const file of files) {
    const { entries } = readBib(file, readFileSync(file, 'utf8'));
    const ours = new Map(entries.toReversed().map((entry) => [entry.key, entry]));
    for (const line of bibtexReads(file, scratch)) {
      const key = line.replace(/ \*$/, '');
      kept.count(ours.has(key), `${file}: ${key}`);
      if (key !== line && ours.has(key)) titled.count(!!ours.get(key)!.paper.title, `${file}: ${key}`);
    }
  }
  rmSync(scratch, { recursive: true });
  console.log(`${files.length} .bib files`);
  return [kept, titled];
}
