import { basename, dirname, extname, resolve } from 'node:path';
import { BibitemReader } from '../bibtex/bibitems';
import { BibReader, type BibText, type Entry } from '../bibtex/entries';
import type { MacroLookup } from '../latex/macros';
import type { Problem } from '../problem';
import { EntryMap } from './entry-map';
import { type Files, isBibliography } from './files';
import type { Bibliography, Manuscript } from './manuscript';
import type { Declaration, Resources, Walk } from './walk';

type Origin = BibText & Pick<Bibliography, 'format' | 'declaration'>;
type Result = Pick<Manuscript, 'bibliographies' | 'entries' | 'coverage' | 'problems'>;

/** Files of TeX distributions that hold abbreviations and no entries. */
const ABBREVIATIONS = /^(?:IEEE(?:abrv|full)|abbrev\d?|mnemonic(?:-simple)?|apj-jour|aas_macros)(?:\.bib)?$/;
const formatOf = (path: string): Origin['format'] => (path.endsWith('.bbl') ? 'bibitems' : 'bibtex');
const usesBibtex = ({ packages, declarations }: Walk): boolean =>
  packages.get('biblatex')?.some((option) => option.startsWith('backend=bibtex')) ??
  !declarations.some(({ command }) => command.startsWith('add'));
const withExtension = (path: string, extension: string): string =>
  path.slice(0, -extname(path).length || undefined) + extension;

/** Finds and reads the bibliographies of one manuscript, again and again as it changes. */
export class Bibliographies {
  private readonly bibReader = new BibReader();
  private readonly bibitemReader = new BibitemReader();
  private last?: { origins: Origin[]; lists: Entry[][]; entries: EntryMap; problems: Problem[] };

  constructor(
    private readonly root: string,
    private readonly files: Files,
  ) {}

  read(walk: Walk, resources: Resources, macros: MacroLookup): Result {
    const { origins, missing, certain } = this.find(walk, resources);
    const { lists, entries, problems } = this.parse(origins, macros, usesBibtex(walk));
    const bibliographies = origins.map(({ file, format, declaration }, position) => {
      const { text } = resources.content(file)!;
      return { file, format, text, entries: lists[position], declaration };
    });
    const coverage = certain ? 'complete' : origins.length > 0 ? 'partial' : 'missing';
    return {
      bibliographies,
      entries,
      coverage,
      problems: [...problems, ...this.explain(walk, origins, missing)],
    };
  }

  private find(
    walk: Walk,
    resources: Resources,
  ): { origins: Origin[]; missing: Declaration[]; certain: boolean } {
    const origins = walk.inline.flatMap(({ kind, file, text, start }): Origin[] =>
      kind === 'bibitems' ? [{ file, text, offset: start, format: 'bibitems' }] : [],
    );
    const add = (file: string, format: Origin['format'], declaration?: Origin['declaration']): void => {
      const content = origins.some((origin) => origin.file === file) ? undefined : resources.content(file);
      if (content) origins.push({ file, text: content.text, format, declaration });
    };
    if (isBibliography(this.root)) add(this.root, formatOf(this.root));
    const missing: Declaration[] = [];
    const declarations =
      walk.declarations.length + origins.length > 0 ? walk.declarations : walk.latentDeclarations;
    for (const declared of declarations) {
      const declaration = {
        file: declared.file,
        start: declared.start,
        end: declared.end,
        command: declared.command,
      };
      for (const name of declared.names) {
        const fileName = /\.bib$/i.test(name) ? name : `${name}.bib`;
        const inline = walk.inline.find((fact) => fact.kind === 'file-contents' && fact.name === fileName);
        const paths = inline ? [] : this.locate(fileName, declared, resources);
        if (inline)
          origins.push({
            file: inline.file,
            text: inline.text,
            offset: inline.start,
            format: 'embedded',
            declaration,
          });
        else if (paths.length === 0 && !ABBREVIATIONS.test(basename(name)))
          missing.push({ ...declared, names: [fileName] });
        for (const path of paths) add(path, 'bibtex', declaration);
      }
    }
    const unreadable = origins.some(
      ({ file, text }) => text.includes('\0') || (!text && resources.content(file)!.problem),
    );
    const certain = origins.length > 0 && missing.length === 0 && !unreadable;
    if (origins.length === 0 || missing.length > 0) add(withExtension(this.root, '.bbl'), 'bibitems');
    if (origins.length === 0) for (const file of this.beside()) add(file, formatOf(file));
    return { origins, missing, certain };
  }

  private locate(name: string, { folders, file }: Declaration, { locator }: Resources): string[] {
    if (/[*?]/.test(name) && name.split('*').length <= 4) {
      const pattern = resolve(folders[0], name);
      const folder = dirname(pattern.replace(/[*?].*/, '_'));
      const wildcards = pattern
        .replace(/[^\w*?]/g, '\\$&')
        .replace(/\*+/g, '.*')
        .replaceAll('?', '.');
      const depth = pattern.slice(folder.length).split(/[\\/]/).length - 2;
      return this.files.under(folder, depth).filter((path) => new RegExp(`^${wildcards}$`).test(path));
    }
    const path = locator.find([name], [...folders, dirname(file)], 'BIBINPUTS') ?? locator.byName(name);
    return path ? [path] : [];
  }

  /** With nothing declared that exists, the files beside the root are the best guess. */
  private beside(): string[] {
    const files = this.files.under(dirname(this.root), 0);
    const bibs = files.filter((file) => /\.bib$/i.test(file));
    return bibs.length > 0 ? bibs : files.filter((file) => file.endsWith('.bbl')).slice(0, 1);
  }

  private parse(
    origins: Origin[],
    macros: MacroLookup,
    anyCase: boolean,
  ): NonNullable<Bibliographies['last']> {
    const same = (a: Origin, b?: Origin): boolean =>
      a.file === b?.file && a.offset === b.offset && a.text === b.text;
    const { last } = this;
    if (
      last?.entries.anyCase === anyCase &&
      last.origins.length === origins.length &&
      origins.every((origin, at) => same(origin, last.origins[at]))
    )
      return last;
    const bibs = this.bibReader.read(origins.filter(({ format }) => format !== 'bibitems'));
    const items = this.bibitemReader.read(
      origins.filter(({ format }) => format === 'bibitems'),
      macros,
    );
    const problems = bibs.flatMap((bib) => bib.problems);
    // A .bib knows more about a paper than the .bbl made from it, so it comes first.
    const entries = new EntryMap(
      bibs.flatMap((bib) => bib.entries),
      items.flat(),
      anyCase,
    );
    const lists = origins.map(({ format }) =>
      format === 'bibitems' ? items.shift()! : bibs.shift()!.entries,
    );
    return (this.last = { origins, lists, entries, problems });
  }

  /** One problem for each file that is missing, or one for declaring none. */
  private explain(walk: Walk, origins: Origin[], missing: Declaration[]): Problem[] {
    const code = 'missing-bibliography';
    const guesses = origins.filter(
      ({ declaration, offset, file }) => !declaration && !offset && !walk.files.has(file),
    );
    const instead =
      guesses.length > 0 ? ` Using ${guesses.map(({ file }) => basename(file)).join(', ')} instead.` : '';
    const severity = guesses.length > 0 ? 'warning' : 'error';
    const [first] = walk.citing;
    if (missing.length === 0 && guesses.length === origins.length && first) {
      const { file, shift, block } = first;
      const [{ start, end }] = block.cites;
      const message = `No bibliography is declared: add \\bibliography{…} or \\addbibresource{…}.${instead}`;
      return [{ file, start: start + shift, end: end + shift, code, severity, message }];
    }
    const distinct = new Map(missing.toReversed().map((declared) => [declared.names[0], declared]));
    return [...distinct].reverse().map(([name, { file, start, end }]) => {
      return {
        file,
        start,
        end,
        code,
        severity,
        message: `Cannot find ${name}, so undefined keys are not reported.${instead}`,
      };
    });
  }
}
