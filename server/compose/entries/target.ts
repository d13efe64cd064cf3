// Which file takes a new entry, and how a new file is declared.
import { accessSync, constants, existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../errors';
import type { TextEdit } from '../../problem';
import type { Bibliography, Manuscript } from '../../project/manuscript';
import { bestBy, share } from '../counting';
import { newlineOf } from '../render/layout';

export interface Target {
  file: string;
  text: string;
  /** Present when the file is new. */
  declaration?: TextEdit;
}

const EXPORT_NAME = /zotero|mendeley|paperpile|^my[ _-]?library|^exported[ _-]items|^anthology/i;
const EXPORT_NOTE =
  /generated (automatically )?(by|using|with) (mendeley|zotero|bibexport|paperpile)|bibexport|better bib(la)?tex|auto(matically)?[ -]?generated|do not (edit|modify)|will be (lost|overwritten)/i;

/** Zotero and Better BibTeX write no header, but their entries give them away. */
export function looksExported({ file, text, entries }: Bibliography): boolean {
  const header = text.slice(0, Math.min(entries[0]?.start ?? Infinity, 3000));
  if (EXPORT_NAME.test(basename(file)) || EXPORT_NOTE.test(header)) return true;
  const marked = share(
    entries.slice(0, 200),
    ({ key, fields }) =>
      /zotero|mendeley|[/\\]storage[/\\]+[A-Z\d]{8}/i.test(fields.file ?? '') ||
      'mendeley-groups' in fields ||
      /^[a-z-]+_[a-z\d-]+_(\d{4}|nodate)(-\d+)?$/.test(key) ||
      /^[a-z.-]+(?:[A-Z\d][\w-]*){2}\d{4}[a-z]?$/.test(key) ||
      /.\{\{\p{Lu}/u.test(fields.title ?? ''),
  );
  return (
    marked > 0.5 ||
    text.includes('% == BibTeX quality report') ||
    text.includes('% == BibLateX quality report')
  );
}

function isWritable(file: string): boolean {
  try {
    accessSync(file, constants.W_OK);
    return true;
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
    return at(declared.file, declared.start + source.slice(0, -1).trimEnd().length, `,${name}`);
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

/** The author's own .bib that the manuscript cites most from, or else a new one beside the root file. */
export function chooseTarget(manuscript: Manuscript): Target {
  const cited = new Set(manuscript.citations.flatMap(({ keys }) => keys.map(({ key }) => key)));
  const own = bestBy(
    manuscript.bibliographies.filter(takesEntries),
    ({ entries }) => entries.filter(({ key }) => cited.has(key)).length,
  );
  if (own) return { file: own.file, text: own.text };
  const stem = manuscript.bibliographies.length ? 'extra-references' : 'references';
  for (let attempt = 1; ; attempt++) {
    const name = attempt === 1 ? stem : `${stem}-${attempt}`;
    const file = join(dirname(manuscript.root), `${name}.bib`);
    if (!existsSync(file)) return { file, text: '', declaration: declare(name, manuscript) };
  }
}
