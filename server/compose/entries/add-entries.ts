import { basename } from 'node:path';
import { UserError } from '../../errors';
import type { TextEdit } from '../../problem';
import type { Manuscript, Place } from '../../project/manuscript';
import type { Candidate } from '../../recommend/advisor';
import { T1_LETTERS } from '../render/escape';
import type { Cited } from '../render/insertion';
import { newlineOf } from '../render/layout';
import { printableIn, RARE_LETTER } from '../render/scripts';
import { bibitemText, entryText } from './entry-text';
import { OWN_HEADER } from './exported';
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

/** For a manuscript whose references are typed into `thebibliography`; undefined for any other. */
function asBibitems(missing: readonly Cited[], manuscript: Manuscript): Omit<Additions, 'keys'> | undefined {
  const { bibliographies, declarations, files } = manuscript;
  const list = bibliographies.findLast(({ format, file }) => format === 'bibitems' && !file.endsWith('.bbl'));
  if (!list || declarations.some(({ paths }) => paths.length)) return undefined;
  const text = files.get(list.file) ?? '';
  const end = [...text.matchAll(/^([^%\n]*?)[ \t]*\\end\s*\{thebibliography\}/gm)].at(-1);
  if (!end) return undefined;
  const labelled = /^[^%\n]*\\bibitem\s*\[/m.test(text);
  const printable = (plain: string): string => printableIn(manuscript, plain);
  const items = missing.map(({ key, paper }) => `\n${bibitemText(key, paper, { labelled, printable })}`);
  const start = end.index + end[1].length;
  return {
    edits: [{ file: list.file, start, end: start, text: items.join('').replaceAll('\n', newlineOf(text)) }],
  };
}

function asEntries(
  missing: readonly Cited[],
  manuscript: Manuscript,
  place?: Place,
): Omit<Additions, 'keys'> {
  const { file, text, create, declaring } = chooseTarget(
    manuscript,
    missing.map(({ key }) => key),
    place,
  );
  const newline = newlineOf(text || (manuscript.files.get(manuscript.root) ?? ''));
  const indent = /^[ \t]+(?=\w+\s*=)/m.exec(text)?.[0] ?? '  ';
  const { packages } = manuscript;
  const biblatex = packages.has('biblatex');
  // Biber makes initials from letters, and cannot see them inside a change of encoding or under two accents.
  const hasFont = packages.has('fontenc') || packages.has('fontspec');
  const rare = [...missing.map(({ paper }) => paper.authors).join()].filter((letter) =>
    RARE_LETTER.test(letter),
  );
  const native = biblatex ? (hasFont ? T1_LETTERS : '') + rare.join('') : '';
  const style = {
    indent,
    newline,
    biblatex,
    native,
    printable: (plain: string) => printableIn(manuscript, plain, biblatex),
  };
  const entries = missing.map(({ key, paper }) => entryText(key, paper, style)).join(newline);
  const endings = text.slice(text.trimEnd().length).split(newline).length - 1;
  const lead = create
    ? OWN_HEADER + newline + newline
    : newline.repeat(text.trim() ? Math.max(0, 2 - endings) : 0);
  const edit = { file, start: text.length, end: text.length, text: lead + entries };
  return { edits: [edit, ...declaring], bibliography: { file, create } };
}

/**
 * Makes papers citable at `place`. One whose `key` is in the .bib is left alone, any other `key` is used as given, and
 * a paper without one gets `newKey`. Throws a UserError when no file can take an entry.
 */
export function addEntries(
  papers: readonly Pick<Candidate, 'key' | 'paper'>[],
  manuscript: Manuscript,
  place?: Place,
): Additions {
  const keys: string[] = [];
  for (const { key, paper } of papers) keys.push(key ?? newKey(paper, manuscript, keys));
  const missing = papers
    .map(({ paper }, i) => ({ paper, key: keys[i] }))
    .filter(({ key }) => !manuscript.entries.has(key));
  if (!missing.length) return { keys, edits: [] };
  const additions = asBibitems(missing, manuscript) ?? asEntries(missing, manuscript, place);
  const damaged = additions.edits.find(({ file }) => manuscript.garbled.has(file));
  if (damaged)
    throw new UserError(
      `${basename(damaged.file)} is not in the chosen encoding, so editing it would damage it.`,
    );
  return { keys, ...additions };
}
