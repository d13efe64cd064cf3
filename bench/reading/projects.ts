import { existsSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { globSync } from 'tinyglobby';
import type { Manuscript } from '../../server/project/manuscript';
import { Workspace } from '../../server/project/workspace';
import { type IndexedProject, Tally } from './corpus';

const keysOf = (text: string, pattern: RegExp): Set<string> => {
  const lists = [...text.replace(/(?<!\\)%.*/g, '').matchAll(pattern)].map((match) => match[1].split(','));
  return new Set(
    lists
      .flat()
      .map((key) => key.trim())
      .filter((key) => key && !/[#\\*]/.test(key)),
  );
};

/** A reading that shares no code with ours: every cite command outside a comment. */
const keysByPattern = ({ files }: Manuscript): Set<string> =>
  keysOf(
    [...files.values()].join('\n'),
    /\\[a-zA-Z]*[cC]ite(?!style|text)[a-zA-Z]*\*?(?:\s*\[[^\]]*\]){0,2}\s*\{([^{}]*)\}/g,
  );

/** The keys in a .bbl that came with the project: LaTeX itself found them cited. */
function keysByLatex({ root, files }: Manuscript): Set<string> {
  const bbl = root.replace(/\.tex$/, '.bbl');
  if (!existsSync(bbl) || [...files.values()].some((text) => /^[^%\n]*\\nocite\s*\{\*\}/m.test(text)))
    return new Set();
  return keysOf(
    readFileSync(bbl, 'utf8'),
    /\\(?:bibitem\s*(?:\[(?:[^\]]|\](?!\s*\{))*\])?|entry)\s*\{([^{}]*)\}/g,
  );
}

export function measureProjects(projects: IndexedProject[]): Tally[] {
  const byPattern = new Tally('Keys that a regular expression finds, found');
  const byLatex = new Tally("Keys in the project's own .bbl, found cited");
  const indexed = new Tally('Projects with as many distinct keys as INDEX.tsv');
  const defined = new Tally('Cited keys not called undefined, where the bibliography is complete');
  const complete = new Tally('Projects whose bibliography is complete');
  const roots = new Tally('Included files that lead to the same root');
  const reached = new Tally('Files with citations, reached from the root');
  for (const { name, folder, root, distinctKeys } of projects) {
    const workspace = new Workspace();
    const manuscript = workspace.manuscriptOf(root);
    const cited = new Set(manuscript.citations.flatMap(({ keys }) => keys.map(({ key }) => key)));
    for (const key of keysByPattern(manuscript)) byPattern.count(cited.has(key), `${name}: ${key}`);
    for (const key of keysByLatex(manuscript)) byLatex.count(cited.has(key), `${name}: ${key}`);
    indexed.count(cited.size === distinctKeys, `${name}: ${cited.size}, not ${distinctKeys}`);
    const missing = manuscript.problems.find(({ code }) => code === 'missing-bibliography');
    complete.count(manuscript.coverage === 'complete', `${name}: ${missing?.message}`);
    if (manuscript.coverage === 'complete')
      for (const key of cited) defined.count(!manuscript.undefinedKeys.has(key), `${name}: ${key}`);
    for (const file of globSync('**/*.tex', { cwd: folder, absolute: true }))
      if (/^[^%\n]*\\cite/m.test(readFileSync(file, 'utf8'))) reached.count(manuscript.files.has(file), file);
    for (const file of manuscript.files.keys()) {
      const found = workspace.manuscriptOf(file).root;
      roots.count(found === root, `${name}: ${relative(folder, file)} leads to ${relative(folder, found)}`);
    }
  }
  return [byPattern, byLatex, indexed, complete, defined, reached, roots];
}
