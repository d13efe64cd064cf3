import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** One row of a collection's INDEX.tsv, whose counts were made with regular expressions. */
export interface IndexedProject {
  name: string;
  folder: string;
  root: string;
  distinctKeys: number;
}

export function indexedProjects(projects: string): IndexedProject[] {
  const [header, ...rows] = readFileSync(join(projects, 'INDEX.tsv'), 'utf8').trim().split('\n');
  return rows.map((row) => {
    const cell = (column: string): string => row.split('\t')[header.split('\t').indexOf(column)];
    const folder = join(projects, cell('folder'));
    return {
      name: cell('folder'),
      folder,
      root: join(folder, cell('root_tex')),
      distinctKeys: Number(cell('distinct_keys')),
    };
  });
}

/** Counts how often something holds, and keeps the cases where it does not. */
export class Tally {
  total = 0;
  readonly failures: string[] = [];

  constructor(private readonly label: string) {}

  count(holds: boolean, description: string): void {
    this.total++;
    if (!holds) this.failures.push(description);
  }

  print(verbose: boolean): void {
    const held = this.total - this.failures.length;
    console.log(`${this.label}: ${held} of ${this.total} (${((100 * held) / this.total).toFixed(2)}%)`);
    if (verbose) for (const failure of this.failures) console.log(`  ${failure}`);
  }
}

/** Letters and digits only, so that case, accents and punctuation do not count. */
export const letters = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');
