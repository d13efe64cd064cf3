import { homedir } from 'node:os';
import { basename, delimiter, dirname } from 'node:path';
import { absolutePath } from '../paths';
import { comparable, type Files } from './files';

/** How far below the root a file is looked for when it is not where its name says. */
const SEARCH_DEPTH = 4;
const SEARCH_FOLDERS = 300;

/** Finds the files that one manuscript names, as TeX would. */
export class Locator {
  private readonly found = new Map<string, string | undefined>();
  private nearby?: Map<string, string>;

  constructor(
    private readonly files: Files,
    private readonly root: string,
  ) {}

  /** The first of `names` in the first of `folders`, or else in a folder of TeX's `variable`. */
  find(names: string[], folders: string[], variable: 'TEXINPUTS' | 'BIBINPUTS'): string | undefined {
    const query = [...names, ...folders].join('\0');
    if (this.found.has(query)) return this.found.get(query);
    const extra = (process.env[variable] ?? '')
      .split(delimiter)
      .filter(Boolean)
      .map((folder) => absolutePath(dirname(this.root), folder));
    const paths = [...folders, ...extra].flatMap((folder) =>
      names.map((name) => absolutePath(folder, name.replace(/^~(?=\/)/, homedir()))),
    );
    let path: string | undefined;
    for (const candidate of paths) path ??= this.files.named(candidate, [dirname(this.root), ...extra]);
    // The project may come from a system on which the case of a name does not matter.
    for (const candidate of paths) path ??= this.below().get(comparable(candidate));
    this.found.set(query, path);
    return path;
  }

  /** The nearest file of this name below the root. A build script often adds its folder to TeX's search path. */
  byName(name: string): string | undefined {
    return this.below().get(comparable(basename(name)));
  }

  private below(): Map<string, string> {
    this.nearby ??= new Map(
      this.files
        .under(dirname(this.root), SEARCH_DEPTH, SEARCH_FOLDERS)
        .reverse()
        .flatMap((path) => [path, basename(path)].map((name) => [comparable(name), path])),
    );
    return this.nearby;
  }
}
