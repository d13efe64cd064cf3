// What is timed: manuscripts as they are, and the example with a bibliography or a library of any size.
import { appendFileSync, cpSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { assetPath } from '../../model/assets';
import { readBib } from '../../server/bibtex/entries';
import { writeDataset } from '../library/command';
import { readRows } from '../rows';

export interface Case {
  name: string;
  /** Any file of the manuscript. It is only read. */
  file: string;
  /** A dataset to add to the library first. */
  library?: string;
}

const EXAMPLE = assetPath('examples/survey');
export const EXAMPLE_CASE: Case = { name: 'example', file: join(EXAMPLE, 'main.tex') };
export const EXAMPLE_BIB = join(EXAMPLE, 'references.bib');

const nameOf = (path: string): string => basename(dirname(resolve(path)));
const thousands = (count: number): string => count.toLocaleString('en');
/** A word of its own for each copy, so that no two copies merge into one paper. */
const tagOf = (copy: number): string => (copy ? `Q${copy.toString(36)}z ` : '');

export function manuscriptCase(file: string): Case {
  return { name: nameOf(file), file: resolve(file) };
}

/** The example, whose .bib also holds `bib`: as it is, or copied over and over to `count` entries. */
export function bibliographyCase(folder: string, bib: string, count?: number): Case {
  const text = readFileSync(bib, 'utf8');
  const { entries } = readBib(bib, text);
  const copies = Array.from({ length: count ?? 0 }, (_, index) => {
    const { start, end, keySpan } = entries[index % entries.length];
    const copy = Math.floor(index / entries.length) + 1;
    const fields = text.slice(keySpan.end, end).replace(/\btitle\s*=\s*["{]/i, `$&${tagOf(copy)}`);
    return `${text.slice(start, keySpan.end)}-${copy}${fields}`;
  });
  cpSync(EXAMPLE, folder, { recursive: true });
  const added = count ? [text.slice(0, entries[0].start), ...copies].join('\n\n') : text;
  appendFileSync(join(folder, basename(EXAMPLE_BIB)), `\n${added}\n`);
  return { name: count ? `${thousands(count)} entries` : basename(bib), file: join(folder, 'main.tex') };
}

/** The example with a dataset as its library: as it is, or copied over and over to `count` citing sentences. */
export function libraryCase(folder: string, dataset: string, count?: number): Case {
  if (!count) return { ...EXAMPLE_CASE, name: `${nameOf(dataset)} library`, library: dataset };
  const papers = readRows<{ id: string; title: string }>(join(dataset, 'papers.jsonl.gz'));
  const contexts = readRows<{ citing: string; cited: string }>(join(dataset, 'contexts.jsonl.gz'));
  mkdirSync(folder);
  for (let copy = 0; copy * contexts.length < count; copy++) {
    const kept = contexts.slice(0, count - copy * contexts.length);
    const used = new Set(kept.flatMap(({ citing, cited }) => [citing, cited]));
    const copied = papers.filter(({ id }) => used.has(id));
    writeDataset(
      folder,
      copied.map((paper) => ({
        ...paper,
        id: `${copy}/${paper.id}`,
        title: tagOf(copy) + paper.title,
        doi: undefined,
      })),
      kept.map((row) => ({ ...row, citing: `${copy}/${row.citing}`, cited: `${copy}/${row.cited}` })),
      'a',
    );
  }
  return { ...EXAMPLE_CASE, name: `${thousands(count)} contexts`, library: folder };
}
