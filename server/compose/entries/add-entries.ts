import type { TextEdit } from '../../problem';
import type { Manuscript } from '../../project/manuscript';
import type { Candidate } from '../../recommend/advisor';
import { newlineOf } from '../render/layout';
import { entryText } from './entry-text';
import { newKey } from './key-style';
import { chooseTarget } from './target';

export interface Additions {
  /** One for each paper asked about, in order. */
  keys: string[];
  /** Pure insertions: the entries, and the declaration of a new file. Empty when the .bib has every paper. */
  edits: TextEdit[];
  /** The .bib that takes the entries. With `create` it does not exist yet, and must before the edits apply. */
  bibliography?: { file: string; create: boolean };
}

/**
 * Makes papers citable. One whose `key` is in the .bib is left alone, any other `key` is used as given, and
 * a paper without one gets `newKey`. Throws a UserError when no file can take an entry.
 */
export function addEntries(
  papers: readonly Pick<Candidate, 'key' | 'paper'>[],
  manuscript: Manuscript,
): Additions {
  const keys: string[] = [];
  for (const { key, paper } of papers) keys.push(key ?? newKey(paper, manuscript, keys));
  const missing = papers
    .map(({ paper }, i) => ({ paper, key: keys[i] }))
    .filter(({ key }) => !manuscript.entries.has(key));
  if (!missing.length) return { keys, edits: [] };

  const { file, text, declaration } = chooseTarget(manuscript);
  const newline = newlineOf(text || (manuscript.files.get(manuscript.root) ?? ''));
  const indent = /^[ \t]+(?=\w+\s*=)/m.exec(text)?.[0] ?? '  ';
  const style = { indent, newline, biblatex: manuscript.packages.has('biblatex') };
  const entries = missing.map(({ key, paper }) => entryText(key, paper, style)).join(newline);
  const endings = text.slice(text.trimEnd().length).split(newline).length - 1;
  const gap = text.trim() ? newline.repeat(Math.max(0, 2 - endings)) : '';
  const edit = { file, start: text.length, end: text.length, text: gap + entries };
  return {
    keys,
    edits: declaration ? [edit, declaration] : [edit],
    bibliography: { file, create: !!declaration },
  };
}
