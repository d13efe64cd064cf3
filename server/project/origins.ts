import { basename, dirname, extname, resolve } from 'node:path';
import type { BibText } from '../bibtex/entries';
import { absolutePath, isOnOtherShare } from '../paths';
import type { Problem } from '../problem';
import { type Files, isBibliography } from './files';
import type { Bibliography, Manuscript } from './manuscript';
import type { Declaration, Resources, Walk } from './walk';

/** A text that holds entries. A `guess` is a file that the manuscript does not name. */
export type Origin = BibText & Pick<Bibliography, 'format'> & { guess?: boolean };

/** Files of TeX distributions that hold abbreviations and no entries. */
export const ABBREVIATIONS =
  /^(?:IEEE(?:abrv|full)|abbrev\d?|mnemonic(?:-simple)?|apj-jour|aas_macros)\.bib$/;
const MOST_WILDCARDS = 3;

/** Finds where the entries of a manuscript come from, and says what is missing. */
export class Origins {
  readonly all: Origin[] = [];
  readonly declarations: Manuscript['declarations'];
  readonly coverage: Manuscript['coverage'];
  private readonly missing = new Map<string, Declaration>();

  constructor(
    root: string,
    private readonly walk: Walk,
    private readonly resources: Resources,
    private readonly files: Files,
  ) {
    const { all, missing } = this;
    for (const { kind, file, text, start } of walk.inline)
      if (kind === 'bibitems') all.push({ file, text, offset: start, format: 'bibitems' });
    if (isBibliography(root)) this.add(root);
    const declared = walk.declarations.length + all.length > 0 ? walk.declarations : walk.latentDeclarations;
    const followed = new Set(declared);
    this.declarations = [...walk.declarations, ...walk.latentDeclarations].map((declaration) => {
      const names = followed.has(declaration) ? declaration.names : [];
      const paths = names.flatMap((name) =>
        this.follow(/\.bib$/i.test(name) ? name : `${name}.bib`, declaration),
      );
      return { ...declaration, paths };
    });
    const unreadable = all.some(({ file, text }) => resources.content(file)!.problem && /^$|\0/.test(text));
    const found = all.length > 0 && missing.size === 0;
    if (!found) this.add(resolve(dirname(root), `${basename(root, extname(root))}.bbl`), { guess: true });
    if (all.length === 0) for (const file of this.beside(root)) this.add(file, { guess: true });
    this.coverage = found && !unreadable ? 'complete' : all.length > 0 ? 'partial' : 'missing';
  }

  /** One problem for each file that is missing, or one for declaring none. */
  problems(): Problem[] {
    const guesses = this.all.filter(({ guess }) => guess).map(({ file }) => basename(file));
    const instead = guesses.length > 0 ? ` Using ${guesses.join(', ')} instead.` : '';
    const kind = { code: 'missing-bibliography', severity: instead ? 'warning' : 'error' } as const;
    const first = this.walk.citing.at(0)?.citing[0];
    if (first && this.missing.size === 0 && guesses.length === this.all.length) {
      const [{ start, end }] = first.block.cites;
      const message = `No bibliography is declared: add \\bibliography{…} or \\addbibresource{…}.${instead}`;
      return [{ ...kind, file: first.file, start: start + first.shift, end: end + first.shift, message }];
    }
    return [...this.missing].map(([name, { file, start, end }]) => {
      const message = `Cannot find ${name}, so undefined keys are not reported.${instead}`;
      return { ...kind, file, start, end, message };
    });
  }

  private add(file: string, how?: Pick<Origin, 'guess'>): void {
    const content = this.all.some((origin) => origin.file === file)
      ? undefined
      : this.resources.content(file);
    if (content)
      this.all.push({
        file,
        text: content.text,
        format: /\.bbl$/i.test(file) ? 'bibitems' : 'bibtex',
        ...how,
      });
  }

  /** Adds the files that a name means, and returns them. */
  private follow(name: string, declared: Declaration): string[] {
    const inline = this.walk.inline.find((fact) => fact.kind === 'file-contents' && fact.name === name);
    if (inline) {
      this.all.push({ file: inline.file, text: inline.text, offset: inline.start, format: 'embedded' });
      return [inline.file];
    }
    const paths = this.locate(name, declared);
    for (const path of paths) this.add(path);
    if (paths.length === 0 && !ABBREVIATIONS.test(basename(name)) && !this.missing.has(name))
      this.missing.set(name, declared);
    return paths;
  }

  private locate(name: string, { folders, file }: Declaration): string[] {
    if (/[*?]/.test(name) && name.split('*').length <= MOST_WILDCARDS + 1) {
      const pattern = absolutePath(folders[0], name);
      return isOnOtherShare(pattern, [file]) ? [] : this.glob(pattern);
    }
    const { locator } = this.resources;
    const path = locator.find([name], [...folders, dirname(file)], 'BIBINPUTS') ?? locator.byName(name);
    return path ? [path] : [];
  }

  private glob(pattern: string): string[] {
    const folder = dirname(pattern.replace(/[*?].*/, '_'));
    const wildcards = pattern
      .replace(/[^\w*?]/g, '\\$&')
      .replace(/\*+/g, '.*')
      .replaceAll('?', '.');
    const depth = pattern.slice(folder.length).split(/[\\/]/).length - 2;
    return this.files.under(folder, depth).filter((path) => new RegExp(`^${wildcards}$`).test(path));
  }

  private beside(root: string): string[] {
    const files = this.files.under(dirname(root), 0).filter(isBibliography);
    const bibs = files.filter((file) => /\.bib$/i.test(file));
    return bibs.length > 0 ? bibs : files.slice(0, 1);
  }
}
