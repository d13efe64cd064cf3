// Which file takes a new entry, and how a new file is declared.
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../errors';
import type { TextEdit } from '../../problem';
import type { Bibliography, Manuscript } from '../../project/manuscript';
import { bestBy } from '../counting';
import { newlineOf } from '../render/layout';
import { looksExported } from './exported';

export interface Target {
  file: string;
  text: string;
  create: boolean;
  declaration?: TextEdit;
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
  bibliography.file.endsWith('.bib') &&
  (bibliography.entries.length > 0 || !/@string/i.test(bibliography.text)) &&
  !looksExported(bibliography) &&
  isWritable(bibliography.file);

function declare(name: string, { root, files, bibliographies, packages }: Manuscript): TextEdit {
  const at = (file: string, offset: number, text: string): TextEdit => ({
    file,
    start: offset,
    end: offset,
    text: text.replaceAll('\n', newlineOf(files.get(file) ?? '')),
  });
  const declared = bibliographies.findLast(({ declaration }) => declaration)?.declaration;
  const source = declared && files.get(declared.file)?.slice(declared.start, declared.end);
  if (declared && source?.endsWith('}') && /^(no)?bibliography/.test(declared.command)) {
    const list = source.slice(0, -1);
    // The last line that holds a name may end in a comment.
    return at(
      declared.file,
      declared.start + (list.includes('%') ? list : list.trimEnd()).length,
      `,${name}`,
    );
  }
  if (declared?.command.startsWith('add'))
    return at(declared.file, declared.end, `\n\\addbibresource{${name}.bib}`);
  const text = files.get(root) ?? '';
  const biblatex = packages.has('biblatex');
  const edge = text.search(biblatex ? /^[ \t]*\\begin\s*\{document\}/m : /^[ \t]*\\end\s*\{document\}/m);
  if (edge < 0 || (!biblatex && bibliographies.length)) {
    throw new UserError(
      `${basename(root)} declares no .bib file that can take a new entry. Declare one and try again.`,
    );
  }
  if (biblatex) return at(root, edge, `\\addbibresource{${name}.bib}\n`);
  const styled = packages.has('apacite') ? 'apacite' : packages.has('natbib') ? 'plainnat' : 'plain';
  const hasStyle = [...files.values()].some((tex) => /^[^%\n]*\\bibliographystyle/m.test(tex));
  return at(root, edge, `${hasStyle ? '' : `\\bibliographystyle{${styled}}\n`}\\bibliography{${name}}\n`);
}

/**
 * The file that a new project declares and has not made yet. Once other keys are cited, the real file is only out of
 * reach, and a new one of its name would hide it from BibTeX.
 */
function awaitedFile(
  { root, files, problems, citations, bibliographies }: Manuscript,
  keys: readonly string[],
): string | undefined {
  const names = problems.flatMap(({ code, file, start, end }) =>
    code === 'missing-bibliography'
      ? (/^\\(?:bibliography|addbibresource)[^{]*\{\s*([^,}]*[^,}\s])/.exec(
          files.get(file)?.slice(start, end) ?? '',
        )?.[1] ?? [])
      : [],
  );
  if (!names.length || bibliographies.some(({ declaration }) => declaration)) return undefined;
  const name = names[0].replace(/(?:\.bib)?$/, '.bib');
  const isNew = citations.every((citation) =>
    citation.keys.every(({ key }) => key === '?' || keys.includes(key)),
  );
  if (isNew && /^[\w-][\w .-]*$/.test(name)) return join(dirname(root), name);
  throw new UserError(`Cannot add the entry, because ${name} is declared but was not found.`);
}

/** The author's own .bib that the manuscript cites most from, or else a new one beside the root file. */
export function chooseTarget(manuscript: Manuscript, keys: readonly string[]): Target {
  const { root, citations, bibliographies, garbled } = manuscript;
  const awaited = awaitedFile(manuscript, keys);
  if (awaited) return { file: awaited, text: '', create: true };
  const cited = new Set(citations.flatMap((citation) => citation.keys.map(({ key }) => key)));
  const own = bestBy(
    bibliographies.filter((bibliography) => takesEntries(bibliography) && !garbled.has(bibliography.file)),
    ({ entries }) => entries.filter(({ key }) => cited.has(key)).length,
  );
  if (own) return { file: own.file, text: own.text, create: false };
  const stem = bibliographies.length ? 'extra-references' : 'references';
  for (let attempt = 1; ; attempt++) {
    const name = attempt === 1 ? stem : `${stem}-${attempt}`;
    const file = join(dirname(root), `${name}.bib`);
    if (!existsSync(file)) return { file, text: '', create: true, declaration: declare(name, manuscript) };
  }
}
