// Which file takes a new entry.
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../errors';
import type { TextEdit } from '../../problem';
import { type Bibliography, type Manuscript, type Place, PLACEHOLDER_KEY } from '../../project/manuscript';
import { ABBREVIATIONS } from '../../project/origins';
import { bestBy } from '../counting';
import { chapterDeclaration, declare } from './declarations';
import { looksExported } from './exported';

export interface Target {
  file: string;
  text: string;
  create: boolean;
  /** The edits that declare a new file. */
  declaring: TextEdit[];
}

function isWritable(file: string): boolean {
  try {
    accessSync(file, constants.W_OK);
    // Root, as in many containers, may write even to a file that is marked read-only.
    return (statSync(file).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}

/** A file of @string abbreviations alone is no place for an entry. */
const takesEntries = (bibliography: Bibliography): boolean =>
  bibliography.format === 'bibtex' &&
  /\.bib$/i.test(bibliography.file) &&
  (bibliography.entries.length > 0 || !/@string/i.test(bibliography.text)) &&
  !looksExported(bibliography) &&
  isWritable(bibliography.file);

/**
 * The file that a new project declares and has not made yet. Once other keys are cited, the real file is only out of
 * reach, and a new one of its name would hide it from BibTeX.
 */
function awaitedFile(
  { root, problems, citations, declarations }: Manuscript,
  keys: readonly string[],
): string | undefined {
  const isMissing = problems.some(({ code }) => code === 'missing-bibliography');
  const name = declarations
    .flatMap(({ names }) => names.map((declared) => declared.replace(/(?:\.bib)?$/, '.bib')))
    .find((declared) => !ABBREVIATIONS.test(basename(declared)));
  // A TeX installation's own abbreviations may have been found, and say nothing of the project.
  const isFound = declarations.some(({ paths }) => paths.some((path) => !ABBREVIATIONS.test(basename(path))));
  if (!isMissing || !name || isFound) return undefined;
  const isNew = citations.every((citation) =>
    citation.keys.every(({ key }) => PLACEHOLDER_KEY.test(key) || keys.includes(key)),
  );
  if (isNew && /^[\w-][\w .-]*$/.test(name)) return join(dirname(root), name);
  throw new UserError(`Cannot add the entry, because ${name} is declared but was not found.`);
}

/** The author's own .bib that the manuscript cites most from, or else a new one beside the root file. */
export function chooseTarget(manuscript: Manuscript, keys: readonly string[], place?: Place): Target {
  const { root, citations, bibliographies, garbled } = manuscript;
  const awaited = awaitedFile(manuscript, keys);
  if (awaited) return { file: awaited, text: '', create: true, declaring: [] };
  const cited = new Set(citations.flatMap((citation) => citation.keys.map(({ key }) => key)));
  const inReach = place && chapterDeclaration(manuscript, place)?.paths;
  const own = bestBy(
    bibliographies
      .filter(({ file }) => !garbled.has(file) && (inReach?.includes(file) ?? true))
      .filter(takesEntries),
    ({ entries }) => entries.filter(({ key }) => cited.has(key)).length,
  );
  if (own) return { file: own.file, text: own.text, create: false, declaring: [] };
  const stem = bibliographies.length ? 'extra-references' : 'references';
  for (let attempt = 1; ; attempt++) {
    const name = attempt === 1 ? stem : `${stem}-${attempt}`;
    const file = join(dirname(root), `${name}.bib`);
    if (!existsSync(file)) return { file, text: '', create: true, declaring: declare(name, manuscript) };
  }
}
