import { isUtf8 } from 'node:buffer';
import { basename, dirname, join } from 'node:path';
import { messageOf, UserError } from '../errors';
import { LIMITS } from '../latex/limits';
import { isOnOtherShare, isWithin } from '../paths';
import type { Problem } from '../problem';
import type { FileSystem, FolderItem } from './file-system';

/** A file's text. The object is replaced when the text changes. */
export interface Content {
  text: string;
  /** Why the text is empty, or has characters missing. */
  problem?: Problem;
}

const SKIPPED_FOLDERS = /^(?:\.|node_modules$|__MACOSX$|_minted)/;
/** A search gives up after this many folders, since a manuscript may lie in somebody's home folder. */
const MOST_FOLDERS = 2000;

/** The text of every file: from the editor while it is open there, else from disk, read once. */
export class Files {
  /** Goes up with every change. */
  revision = 0;
  /** Goes up when files may have come or gone. */
  layout = 0;
  private readonly decoder: TextDecoder;
  private readonly open = new Map<string, Content>();
  private readonly saved = new Map<string, { version?: string; content?: Content }>();
  private readonly folders = new Map<string, FolderItem[]>();
  /** The names in the folders that `spelling` has looked into. Unlike `folders`, no search depends on them. */
  private readonly names = new Map<string, string[]>();

  constructor(
    private readonly fileSystem: FileSystem,
    encoding: string,
  ) {
    try {
      this.decoder = new TextDecoder(encoding);
    } catch {
      throw new UserError(
        `"${encoding}" is not an encoding that AutoCite knows. Try utf-8, windows-1252 or gbk.`,
      );
    }
  }

  get(path: string): Content | undefined {
    return this.open.get(path) ?? this.onDisk(path);
  }

  /**
   * The file at a path that a manuscript has named, under the spelling by which the editor knows it.
   * `own` are the folders that the user has led us to, which are spelt rightly.
   */
  named(path: string, own: readonly string[]): string | undefined {
    return !isOnOtherShare(path, own) && this.get(path) ? this.spelling(path, own[0]) : undefined;
  }

  opened(): string[] {
    return [...this.open.keys()];
  }

  setText(path: string, text: string): void {
    const earlier = this.open.get(path);
    if (earlier?.text === text) return;
    // An editor that could not decode the file shows the same replacement characters.
    const problem =
      text.includes('\ufffd') && this.onDisk(path)?.problem ? this.garbled(path, text) : undefined;
    this.open.set(path, { text, problem });
    if (!earlier && !this.onDisk(path)) this.layout++;
    this.revision++;
  }

  close(path: string): void {
    this.open.delete(path);
    this.forget(path);
  }

  /** Drops what is known of a file, or of a folder and all in it. */
  forget(path: string): void {
    for (const known of this.saved.keys()) if (isWithin(path, known)) this.saved.delete(known);
    this.folders.clear();
    this.names.clear();
    this.layout++;
    this.revision++;
  }

  /** Drops what has changed on disk since it was read, and says whether there was any. */
  refresh(): boolean {
    const { revision } = this;
    for (const [path, { version }] of this.saved)
      if (this.fileSystem.stat(path)?.version !== version) this.forget(path);
    for (const [folder, items] of this.folders)
      if (JSON.stringify(this.fileSystem.list(folder)) !== JSON.stringify(items))
        this.forget(join(folder, '.new'));
    return this.revision !== revision;
  }

  /** The files in a folder and up to `depth` levels below it, the nearest first. */
  under(folder: string, depth: number, mostFolders = MOST_FOLDERS): string[] {
    const found = new Set<string>();
    const queue: [string, number][] = [[folder, 0]];
    for (const [path, level] of queue) {
      if (!this.folders.has(path)) this.folders.set(path, this.fileSystem.list(path));
      for (const { name, isFolder } of this.folders
        .get(path)!
        .toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
        if (SKIPPED_FOLDERS.test(name)) continue;
        if (!isFolder) found.add(join(path, name));
        else if (level < depth && queue.length < mostFolders) queue.push([join(path, name), level + 1]);
      }
    }
    for (const path of this.open.keys()) if (dirname(path) === folder) found.add(path);
    return [...found];
  }

  private spelling(path: string, known: string): string {
    if (path === dirname(path) || isWithin(path, known)) return path;
    const [folder, name] = [this.spelling(dirname(path), known), basename(path)];
    if (!this.names.has(folder))
      this.names.set(
        folder,
        this.fileSystem.list(folder).map((item) => item.name),
      );
    const names = this.names.get(folder)!;
    const spelt = names.includes(name) ? name : names.find((own) => comparable(own) === comparable(name));
    return join(folder, spelt ?? name);
  }

  private onDisk(path: string): Content | undefined {
    let known = this.saved.get(path);
    if (!known) {
      const stat = this.fileSystem.stat(path);
      this.saved.set(path, (known = { version: stat?.version, content: stat && this.load(path, stat.size) }));
    }
    return known.content;
  }

  private load(file: string, size: number): Content {
    const unreadable = (cause: string): Content => {
      const message = `${basename(file)} cannot be read: ${cause}.`;
      return {
        text: '',
        problem: { file, start: 0, end: 0, code: 'unreadable-file', severity: 'error', message },
      };
    };
    if (size > LIMITS.fileBytes) return unreadable(`it is larger than ${LIMITS.fileBytes / 2 ** 20} MB`);
    try {
      const bytes = this.fileSystem.read(file);
      const text = this.decoder.decode(bytes);
      // A file may hold the replacement character itself, as a scar from an earlier conversion.
      const invalid = text.includes('\ufffd') && !(this.decoder.encoding === 'utf-8' && isUtf8(bytes));
      return { text, problem: invalid || text.includes('\0') ? this.garbled(file, text) : undefined };
    } catch (error) {
      return unreadable(messageOf(error));
    }
  }

  private garbled(file: string, text: string): Problem {
    const start = Math.max(0, text.indexOf(text.includes('\ufffd') ? '\ufffd' : '\0'));
    const cause =
      text[start] === '\0'
        ? 'has NUL characters, as a damaged or UTF-16 file does'
        : `is not valid ${this.decoder.encoding.toUpperCase()}, so some of its characters cannot be read`;
    const message =
      `${basename(file)} ${cause}. ` +
      'Convert it to UTF-8, or name its encoding (such as windows-1252) in the setting autocite.encoding or with --encoding.';
    return { file, start, end: start + 1, code: 'wrong-encoding', severity: 'warning', message };
  }
}

/** macOS and Windows name files without regard to case or to how accents are composed. */
export const comparable = (path: string): string => path.normalize().toLowerCase();

export const isLatex = (path: string): boolean => /\.(?:tex|ltx|latex|rnw|jnw|pnw)$/i.test(path);
export const isBibliography = (path: string): boolean => /\.(?:bib|bbl)$/i.test(path);
