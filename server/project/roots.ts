import { basename, dirname, extname } from 'node:path';
import { absolutePath, isInside } from '../paths';
import { type Files, isBibliography, isLatex } from './files';
import type { Project } from './project';

const MAGIC_COMMENT = /%\s{0,4}!\s{0,4}TeX\s{1,4}root\s{0,4}=[ \t]*([^\r\n]*)/i;
/** How many folders above a file its root is looked for, outside the folders that the editor has open. */
const LEVELS_UP = 4;
const LEVELS_DOWN = 12;
const NAMING_COMMAND = String.raw`\\(?:[iI]nput|[iI]nclude(?!graph)|subfile|(?:sub)?import|bibliography|addbib)`;
const NEIGHBOURING_FOLDERS = 30;
const MOST_DISTANT_ROOTS = 20;
const MOST_GUESSED_AMONG = 6;

/** The first match of a global pattern that is not in a comment. */
function findInCode(text: string, pattern: RegExp): RegExpExecArray | undefined {
  for (const match of text.matchAll(pattern))
    if (!/(?<!\\)%.*$/.test(text.slice(Math.max(0, match.index - 200), match.index))) return match;
  return undefined;
}

const classOf = (text: string): RegExpExecArray | undefined =>
  findInCode(text, /\\document(?:class|style)\s*(?:\[([^\]]{0,5000})\]\s*)?(?:%.*\s*)?\{\s*([^{}\s]*)/g);
const begins = (text: string): boolean => !!findInCode(text, /\\begin\s*\{document\}/g);

/** Tells which root file a chapter or bibliography belongs to. */
export class Roots {
  /** What each search found, and under which layout of files. */
  private readonly known = new Map<string, { parent?: string; layout: number }>();

  constructor(
    private readonly files: Files,
    private readonly folders: readonly string[],
    private readonly project: (root: string) => Project,
  ) {}

  /** A file that nothing includes is its own root. */
  of(path: string): string {
    const chain = [path];
    for (let parent; (parent = this.parentOf(chain.at(-1)!)) && !chain.includes(parent);) chain.push(parent);
    return chain.at(-1)!;
  }

  private parentOf(path: string): string | undefined {
    const named = this.namedBy(path);
    if (named && this.project(named).walk().begins && this.reaches(named, path)) return named;
    const known = this.known.get(path);
    if (known?.parent && this.reaches(known.parent, path)) return known.parent;
    // Until files come or go, only a document that is open can have started to include it.
    const searched = known && !known.parent && known.layout === this.files.layout;
    const open = (): string[] =>
      this.files
        .opened()
        .filter(this.mentioning(path))
        .filter((file) => this.isDocument(file));
    const parent = searched ? this.choose(open(), path) : this.search(path);
    this.known.set(path, { parent, layout: this.files.layout });
    return parent;
  }

  /** For a file that is its own root: a document from which it can borrow macros and bibliographies. */
  hostOf(path: string): string | undefined {
    if (!isLatex(path) || this.standsAlone(path)) return undefined;
    const named = this.namedBy(path);
    const { begins, declarations, inline } = this.project(path).walk();
    if (named || begins || declarations.length + inline.length > 0) return named;
    for (const folder of this.ancestors(path).slice(0, 3)) {
      const documents = this.files.under(folder, 0).filter((file) => this.standsAlone(file));
      const host = this.best(documents.filter((file) => this.project(file).walk().files.size > 1));
      if (host) return host;
    }
    return undefined;
  }

  /** The files under a folder that are whole documents, and no part of another. */
  under(folder: string): string[] {
    // A book's chapters may be documents too, and reading each by itself would read the book again.
    const parts = new Set<string>();
    return this.files.under(folder, LEVELS_DOWN, Infinity).filter((path) => {
      if (parts.has(path) || !this.isDocument(path)) return false;
      const { begins, files } = this.project(path).walk();
      if (!begins || this.of(path) !== path) return false;
      for (const part of files.keys()) parts.add(part);
      return true;
    });
  }

  /** Of the documents directly in a folder, the one most likely to be worked on. */
  mainIn(folder: string): string | undefined {
    const documents = this.files.under(folder, 0).filter((path) => this.isDocument(path));
    return documents.length > MOST_GUESSED_AMONG ? undefined : this.best(documents);
  }

  private text(path: string): string {
    return this.files.get(path)?.text ?? '';
  }

  /** The root that a file names in a magic comment or as a subfile, followed to its end. */
  private namedBy(path: string): string | undefined {
    const chain = [path];
    for (let file = path; isLatex(file);) {
      const text = this.text(file);
      const declared = classOf(text.slice(0, 20_000));
      const name = (
        MAGIC_COMMENT.exec(text)?.[1] ?? (declared?.[2] === 'subfiles' ? declared[1] : '')
      )?.trim();
      const target = name && absolutePath(dirname(file), name.replaceAll('"', '').replaceAll('\\', '/'));
      const next =
        target && [target, `${target}.tex`].map((named) => this.files.named(named, [file])).find(Boolean);
      if (!next || chain.includes(next)) break;
      chain.push((file = next));
    }
    return chain.length > 1 ? chain.at(-1) : undefined;
  }

  /** Whether a file has what a root must have, itself or through an included preamble. */
  private isDocument(path: string): boolean {
    const text = isLatex(path) ? this.text(path) : '';
    return !!classOf(text) || begins(text);
  }

  /** Whether a file is a whole document, and not one made to serve as a chapter or figure. */
  private standsAlone(path: string): boolean {
    const declared = isLatex(path) && classOf(this.text(path));
    return !!declared && !/^(?:subfiles|standalone)$/.test(declared[2]) && this.project(path).walk().begins;
  }

  /** A cheap test of whether a file names `path` in a command. It misses names that macros build. */
  private mentioning(path: string): (file: string) => boolean {
    const stem = basename(path, extname(path)).replace(/\W/g, '\\$&');
    const mention = new RegExp(
      String.raw`${NAMING_COMMAND}[^\n]{0,200}?[{/, ](?:${stem}|\\jobname)(?:\.\w+)?(?![\w/-])`,
      'g',
    );
    return (file) => file !== path && isLatex(file) && !!findInCode(this.text(file), mention);
  }

  private reaches(root: string, path: string): boolean {
    const project = this.project(root);
    if (project.walk().files.has(path)) return true;
    return isBibliography(path) && project.read().manuscript.bibliographies.some(({ file }) => file === path);
  }

  private choose(candidates: string[], path: string): string | undefined {
    return this.best(
      candidates.filter(
        (root) => root !== path && this.project(root).walk().begins && this.reaches(root, path),
      ),
    );
  }

  /** Of several documents, the one with a bibliography, the most files and the likeliest name. */
  private best(roots: string[]): string | undefined {
    const merit = (root: string): number => {
      const { declarations, inline, files } = this.project(root).walk();
      const declares = declarations.length + inline.length > 0;
      const named = /^(?:main|thesis|paper|ms|root|master|book)\./i.test(basename(root));
      return 1e6 * Number(declares) + files.size + 0.5 * Number(named) + 2 * Number(this.standsAlone(root));
    };
    return roots.length > 1 ? roots.toSorted((a, b) => merit(b) - merit(a))[0] : roots[0];
  }

  private ancestors(path: string): string[] {
    const found = [dirname(path)];
    const isOpen = (at: string): boolean => this.folders.some((folder) => isInside(folder, at));
    for (let at = found[0]; at !== dirname(at) && (found.length <= LEVELS_UP || isOpen(at));)
      found.push((at = dirname(at)));
    return found;
  }

  /** Looks in the file's folder and those above it, and then in the folders beside those. */
  private search(path: string): string | undefined {
    const ancestors = this.ancestors(path);
    const latexIn = (folder: string, depth: number, most?: number): string[] =>
      this.files.under(folder, depth, most).filter((file) => file !== path && isLatex(file));
    const mentions = this.mentioning(path);
    const isWhole = this.standsAlone(path);
    for (const folder of ancestors) {
      const files = latexIn(folder, 0);
      // A whole document is seldom part of another, and reading its neighbours would slow every start.
      if (isWhole && !files.some(mentions)) continue;
      const candidates = files.filter((file) =>
        isWhole ? this.standsAlone(file) : this.isDocument(file) || /\\input\b/.test(this.text(file)),
      );
      const root = this.choose(candidates, path);
      if (root) return root;
    }
    if (isWhole) return undefined;
    const opened = this.folders.filter((folder) => isInside(folder, path));
    const areas = [
      ...ancestors.map((folder, level) => () => latexIn(folder, level === 0 ? 2 : 1, NEIGHBOURING_FOLDERS)),
      ...opened.map((folder) => () => latexIn(folder, LEVELS_DOWN)),
    ];
    for (const area of areas) {
      const files = area();
      // So far away, a document is worth reading only if a file in its folder names this one.
      const naming = files.filter(mentions);
      const near = files.filter((file) => naming.some((other) => isInside(dirname(file), other)));
      const root = this.choose(
        near.filter((file) => this.isDocument(file)).slice(0, MOST_DISTANT_ROOTS),
        path,
      );
      if (root) return root;
    }
    return undefined;
  }
}
