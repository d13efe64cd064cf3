// Which bibliography lists a place of the manuscript, and how a new .bib is declared.
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { UserError } from '../../errors';
import type { TextEdit } from '../../problem';
import type { Declaration, Manuscript, Place } from '../../project/manuscript';
import { newlineOf } from '../render/layout';

/** A list of files as it is written. A declaration that a macro makes stands at the macro's call. */
const LIST = /^\\(?:(?:no)?bibliography[a-zA-Z]*\s*\{.*\}|putbib\s*\[.*\])$/s;

/** Where each chapter has a bibliography of its own, the one for a place. Otherwise any file will do. */
export function chapterDeclaration(
  { root, files, packages, declarations }: Manuscript,
  { file, offset }: Place,
): Declaration | undefined {
  if (!packages.has('chapterbib') && !packages.has('bibunits')) return undefined;
  const found = declarations.filter(({ paths }) => paths.length > 0);
  const own = found.find((declared) => declared.file === file && declared.start >= offset);
  // A chapter's file is read before the files that it includes.
  const earlier = [...files.keys()].slice(1, [...files.keys()].indexOf(file) + 1);
  const chapter = earlier.findLast((path) => path !== root && found.some((other) => other.file === path));
  return own ?? found.findLast((declared) => declared.file === chapter) ?? found.at(-1);
}

/** Some chapters name their files from their own folder, where BibTeX is then run. */
function nameFor(stem: string, { file, names, paths }: Declaration, root: string): string {
  const isNamedFrom = (from: string): boolean =>
    names.some((name) => paths.includes(resolve(dirname(from), name.replace(/(?:\.bib)?$/, '.bib'))));
  const folder = dirname(isNamedFrom(file) && !isNamedFrom(root) ? file : root);
  return relative(folder, join(dirname(root), stem)).replaceAll(sep, '/');
}

/** The edits that make LaTeX read `stem`.bib, a new file beside the root, for every bibliography that it prints. */
export function declare(stem: string, manuscript: Manuscript): TextEdit[] {
  const { root, files, declarations, bibliographies, packages } = manuscript;
  const at = (file: string, offset: number, text: string): TextEdit => ({
    file,
    start: offset,
    end: offset,
    text: text.replaceAll('\n', newlineOf(files.get(file) ?? '')),
  });
  const sourceOf = ({ file, start, end }: Declaration): string => files.get(file)?.slice(start, end) ?? '';
  const isList = (declared: Declaration): boolean => LIST.test(sourceOf(declared));
  const found = declarations.filter(({ paths }) => paths.length > 0);
  const last = found.at(-1);
  if (last?.command.startsWith('add') && files.has(last.file))
    return [at(last.file, last.end, `\n\\addbibresource{${stem}.bib}`)];
  const lists = (found.length && found.every(isList) ? found : declarations).filter(isList);
  if (lists.length > 0)
    return lists.map((declared) => {
      const list = sourceOf(declared).slice(0, -1);
      // The last line that holds a name may end in a comment.
      const { length } = list.includes('%') ? list : list.trimEnd();
      return at(declared.file, declared.start + length, `,${nameFor(stem, declared, root)}`);
    });

  const biblatex = packages.has('biblatex');
  const edge = (files.get(root) ?? '').search(
    biblatex ? /^[ \t]*\\begin\s*\{document\}/m : /^[ \t]*\\end\s*\{document\}/m,
  );
  if (edge < 0 || (!biblatex && bibliographies.length))
    throw new UserError(
      `${basename(root)} declares no .bib file that can take a new entry. Declare one and try again.`,
    );
  if (biblatex) return [at(root, edge, `\\addbibresource{${stem}.bib}\n`)];
  const styled = packages.has('apacite') ? 'apacite' : packages.has('natbib') ? 'plainnat' : 'plain';
  const hasStyle = [...files.values()].some((tex) => /^[^%\n]*\\bibliographystyle/m.test(tex));
  return [at(root, edge, `${hasStyle ? '' : `\\bibliographystyle{${styled}}\n`}\\bibliography{${stem}}\n`)];
}
