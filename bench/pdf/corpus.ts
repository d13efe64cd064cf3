import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Manuscript } from '../../server/project/manuscript';
import { Workspace } from '../../server/project/workspace';
import { indexedProjects } from '../reading/corpus';
import { compile } from './compile';

export interface Compiled {
  name: string;
  pdf: string;
  manuscript: Manuscript;
}

/** Longer manuscripts are books, which take minutes to compile. */
const LONGEST = 200_000;
/** A few repositories hold most of the projects, all from one field. */
const MOST_A_REPOSITORY = 8;
const hash = (name: string): Buffer => createHash('sha256').update(name).digest();

/** Whether LaTeX got to the end and resolved the citations, so that the PDF is one that an author would publish. */
function isWhole(pdf: string, { citations }: Manuscript): boolean {
  const log = readFileSync(pdf.replace(/pdf$/, 'log'), 'latin1');
  const unresolved = log.match(/Citation [`']/g)?.length ?? 0;
  return unresolved < citations.length / 20 && log.includes('Output written on');
}

/** Projects are split by a hash of their names: rules are developed on one half, and measured on the other. */
export function* compiledProjects(
  data: string,
  work: string,
  half: 'dev' | 'test',
  count: number,
): Generator<Compiled> {
  const projects = indexedProjects(join(data, 'projects'))
    .filter(({ name }) => (hash(name)[0] % 2 === 0) === (half === 'dev'))
    .sort((a, b) => hash(a.name).compare(hash(b.name)));
  const taken: string[] = [];
  for (const { name, folder, root } of projects) {
    const repository = name.split('/')[0];
    if (taken.length === count) return;
    if (taken.filter((other) => other === repository).length >= MOST_A_REPOSITORY) continue;
    const manuscript = new Workspace().manuscriptOf(root);
    if ([...manuscript.files.values()].join('').length > LONGEST || manuscript.citations.length < 15)
      continue;
    const pdf = compile(folder, manuscript, join(work, hash(name).toString('hex', 0, 6)));
    if (!pdf || !isWhole(pdf, manuscript)) continue;
    taken.push(repository);
    yield { name, pdf, manuscript };
  }
}
