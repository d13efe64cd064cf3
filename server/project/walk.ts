import { basename, dirname, resolve } from 'node:path';
import type { BibliographyFact, Fact, IncludeFact, Property } from '../latex/facts';
import type { Flow } from '../latex/flow';
import { LIMITS } from '../latex/limits';
import type { Surroundings } from '../latex/passage';
import { lastAtMost } from '../last-at-most';
import type { Problem, Span } from '../problem';
import { type Content, isBibliography } from './files';
import type { Locator } from './locate';
import type { MacroTable } from './macro-table';
import type { Manuscript, Section } from './manuscript';
import { Numbering } from './numbering';
import { pass, type Passing, type Run } from './run';
import type { Place, TexFile } from './tex-file';

type Located<T> = T & { file: string };
export type Declaration = Located<BibliographyFact> & { folders: string[] };

export interface Resources {
  /** Every file that the walk depends on goes through here. */
  content(path: string): Content | undefined;
  texFile(path: string): TexFile;
  locator: Locator;
}

const shifted = <T extends Span>(span: T, { file, shift }: Place): Located<T> => ({
  ...span,
  file,
  start: span.start + shift,
  end: span.end + shift,
});

/** The index of the section that an offset of a block lies in, and what its passages take from before. */
export function surroundingsAt(
  place: Place,
  offset: number,
  sections: readonly Section[],
): [number, Surroundings] {
  const section = lastAtMost(sections, offset + place.shift, ({ file, start }, index) =>
    index < place.sections ? -Infinity : file === place.file ? start : Infinity,
  );
  return [section, { heading: sections[section]?.title ?? '', earlier: place.earlier }];
}

/** Follows a root through its includes in reading order, and collects what the blocks say. */
export class Walk {
  readonly files = new Map<string, string>();
  readonly places = new Map<string, Place[]>();
  /** The runs with citations, in reading order. */
  readonly citing: Passing[] = [];
  citationCount = 0;
  readonly keysInMacros: Manuscript['keysInMacros'][number][] = [];
  readonly sections: Section[] = [];
  readonly declarations: Declaration[] = [];
  /** Declared in macros, which may be called where we cannot see it. */
  readonly latentDeclarations: Declaration[] = [];
  readonly inline: Located<Extract<Fact, { kind: 'bibitems' | 'file-contents' }>>[] = [];
  readonly packages = new Map<string, string[]>();
  readonly properties = new Map<Property, string[]>();
  readonly problems: Problem[] = [];
  /** The part of each file that comes before \begin{document}, by its end. */
  readonly preambleEnds = new Map<string, number>();
  documentClass?: string;
  /** Whether it has a \begin{document}. */
  begins = false;
  private readonly numbering = new Numbering();
  private readonly styles = new Set<string>();
  private earlier?: Flow;
  /** In the preamble of a chapter that is also a document by itself, which LaTeX passes over. */
  private skipping = false;

  /** A `guest` is a file that the root does not include; it is read last, as if it did. */
  constructor(
    root: string,
    guest: string | undefined,
    private readonly table: MacroTable,
    private readonly resources: Resources,
  ) {
    if (!isBibliography(root)) this.visit(root, [dirname(root)], 0);
    if (guest && !this.files.has(guest)) this.visit(guest, [dirname(root)], 1);
  }

  private visit(file: string, folders: string[], depth: number): void {
    const text = this.resources.content(file)?.text ?? '';
    this.files.set(file, text);
    let ignored = false;
    const wasSkipping = this.skipping;
    const texFile = this.resources.texFile(file);
    texFile.read(text, this.table, (run) => {
      this.pass(run, ignored);
      if (ignored) return;
      const place = run.last;
      for (const fact of run.facts) {
        if (fact.kind === 'package' && fact.isClass && this.begins) this.skipping = true;
        if (fact.kind === 'begin-document') this.skipping = false;
        if (this.skipping && /^(?:bibliography|package|property)$/.test(fact.kind)) continue;
        if (fact.kind === 'end-of-file') ignored = true;
        else if (fact.kind === 'include') this.include(shifted(fact, place), folders, depth);
        else this.apply(fact, place, folders, depth);
      }
    });
    this.skipping &&= wasSkipping;
    this.places.set(file, texFile.places);
    if (this.documentClass && !this.begins && this.sections.length === 0)
      this.preambleEnds.set(file, Infinity);
  }

  private pass(run: Run, ignored: boolean): void {
    const passed = pass(run, {
      earlier: this.earlier,
      sections: this.sections.length,
      citations: this.citationCount,
      ignored,
      inBody: this.begins || !this.documentClass,
    });
    if (passed.citeCount > 0) this.citing.push(passed);
    this.citationCount += passed.citeCount;
    this.earlier = passed.lastProse;
  }

  private apply(fact: Fact, place: Place, folders: string[], depth: number): void {
    switch (fact.kind) {
      case 'define':
        return this.table.define(fact);
      case 'section': {
        const { level, title } = fact;
        const { file, shift } = place;
        const number = fact.starred ? undefined : this.numbering.next(level);
        return void this.sections.push({
          file,
          start: fact.start + shift,
          end: fact.end + shift,
          level,
          title,
          number,
        });
      }
      case 'appendix':
        return this.numbering.startAppendix();
      case 'begin-document':
        this.begins = true;
        return void this.preambleEnds.set(place.file, fact.at + place.shift);
      case 'bibliography':
        return void this.declarations.push({ ...shifted(fact, place), folders });
      case 'latent':
        if (fact.fact.kind === 'bibliography')
          this.latentDeclarations.push({ ...shifted(fact.fact, place), folders });
        else for (const key of fact.fact.keys) if (!key.indirect) this.keysInMacros.push(shifted(key, place));
        return;
      case 'bibitems':
      case 'file-contents':
        return void this.inline.push(shifted(fact, place));
      case 'property':
        if (!this.properties.has(fact.name)) this.properties.set(fact.name, []);
        return void this.properties.get(fact.name)!.push(fact.value);
      case 'package':
        for (const name of fact.names) this.load(name, fact, folders, depth);
        return;
      case 'problem': {
        const { file, start, end, code, message } = shifted(fact, place);
        this.problems.push({
          file,
          start,
          end,
          code,
          message,
          severity: code === 'limit' ? 'warning' : 'error',
        });
      }
    }
  }

  /** Notes a package or class. One that lies in the project may define macros and declare a bibliography. */
  private load(
    name: string,
    fact: Extract<Fact, { kind: 'package' }>,
    folders: string[],
    depth: number,
  ): void {
    if (fact.isClass) this.documentClass ??= name;
    if (!fact.isClass || name === this.documentClass)
      this.packages.set(name, [...new Set([...(this.packages.get(name) ?? []), ...fact.options])]);
    const file = this.resources.locator.find(
      [`${name}.${fact.isClass ? 'cls' : 'sty'}`],
      folders,
      'TEXINPUTS',
    );
    if (!file || this.styles.has(file) || this.files.has(file) || depth >= LIMITS.includeDepth) return;
    this.styles.add(file);
    this.resources
      .texFile(file)
      .read(this.resources.content(file)!.text, this.table, ({ last: place, facts }) => {
        for (const inner of facts) {
          const usable = inner.kind === 'bibliography' && !/[\\#]/.test(inner.names.join());
          if (usable || inner.kind === 'define' || inner.kind === 'package')
            this.apply(inner, place, folders, depth + 1);
        }
      });
  }

  private include(fact: Located<IncludeFact>, outer: string[], depth: number): void {
    const { file, start, end, name } = fact;
    const report = (code: string, message: string): void =>
      void this.problems.push({ file, start, end, code, message, severity: 'warning' });
    const imported =
      fact.folder === undefined ? [] : [outer[0], outer.at(-1)!].map((at) => resolve(at, fact.folder!));
    const folders = [...imported, ...outer, dirname(file)];
    const path = name && this.resources.locator.find([`${name}.tex`, name], folders, 'TEXINPUTS');
    if (!path) {
      if (!fact.optional && !this.skipping && !/^$|[\\#|]/.test(name) && !GENERATED.test(name))
        report('missing-include', `Cannot find "${name}", so citations in it are not seen.`);
    } else if (depth >= LIMITS.includeDepth)
      report(
        'limit',
        `Files include each other more than ${LIMITS.includeDepth} deep, so ${basename(path)} is skipped.`,
      );
    else if (!this.files.has(path) && !this.styles.has(path) && !DRAWING.test(path)) {
      const rebased = fact.folder !== undefined || fact.subfile;
      this.visit(
        path,
        rebased ? [imported.find((at) => path.startsWith(at)) ?? dirname(path), ...outer] : outer,
        depth + 1,
      );
    }
  }
}

const DRAWING = /\.(?:pgf|pdf_tex|eps_tex|pdf_t|pstex_t)$/;
/** Files that a build writes or a TeX distribution holds, which a project need not have. */
const GENERATED =
  /\.(?!tex$)[a-z_]+$|^(?:glyphtounicode|epsf|xy|xypic|psfig|amssym|random|binhex|insbox)(?:\.tex)?$/i;
