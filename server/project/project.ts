import { basename, dirname, extname, resolve } from 'node:path';
import { Bibliographies, type EntryStore } from './bibliography';
import { citationsOf } from './citations';
import type { Content, Files } from './files';
import { frontMatter } from './front-matter';
import { Locator } from './locate';
import { MacroTable } from './macro-table';
import type { Manuscript } from './manuscript';
import { Origins } from './origins';
import { TexFile } from './tex-file';
import { type Resources, Walk } from './walk';

/** One state of a project: the manuscript, and the walk that answers questions about places in it. */
export interface Reading {
  manuscript: Manuscript;
  walk: Walk;
}

function findUndefined({ root, files, citations, entries, coverage }: Manuscript): Set<string> {
  const cited = coverage === 'complete' ? citations.flatMap(({ keys }) => keys.map(({ key }) => key)) : [];
  return new Set(
    cited.filter((key) => !entries.has(key) && !files.has(resolve(dirname(root), `${key}.tex`))),
  );
}

/** One root file, and the caches that make reading it again cheap. */
export class Project {
  private texFiles = new Map<string, TexFile>();
  private contents = new Map<string, Content | undefined>();
  private readonly bibliographies: Bibliographies;
  private readonly firstState = {};
  private locator?: Locator;
  private layout = -1;
  private walked?: { walk: Walk; table: MacroTable };
  private last?: Reading;

  constructor(
    readonly root: string,
    private readonly files: Files,
    private readonly guest?: string,
    entryStore?: EntryStore,
  ) {
    this.bibliographies = new Bibliographies(root, entryStore);
  }

  /** The LaTeX side alone, which is enough to tell what a root includes. */
  walk(): Walk {
    const moved = this.layout !== this.files.layout;
    if (
      this.walked &&
      !moved &&
      [...this.contents].every(([path, content]) => this.files.get(path) === content)
    )
      return this.walked.walk;
    if (moved) [this.locator, this.layout] = [new Locator(this.files, this.root), this.files.layout];
    const earlier = this.texFiles;
    [this.texFiles, this.contents] = [new Map(), new Map()];
    const table = new MacroTable(this.firstState);
    table.macros.set('jobname', { parameters: '', body: basename(this.root, extname(this.root)) });
    this.walked = { walk: new Walk(this.root, this.guest, table, this.resources(earlier)), table };
    return this.walked.walk;
  }

  read(): Reading {
    const walk = this.walk();
    if (this.last?.walk === walk) return this.last;
    const { table } = this.walked!;
    const earlier = this.last?.manuscript;
    const origins = new Origins(this.root, walk, this.resources(this.texFiles), this.files);
    const { lists, entries, problems } = this.bibliographies.read(origins.all, walk, table.lookup);
    const bibliographies = origins.all.map(({ file, format }, at) => {
      return { file, format, text: this.files.get(file)!.text, entries: lists[at] };
    });
    const paths = new Set([...walk.files.keys(), ...bibliographies.map(({ file }) => file)]);
    const fileProblems = [...paths].flatMap((path) => this.files.get(path)?.problem ?? []);
    const paper = frontMatter(walk.properties);
    let undefinedKeys: Set<string> | undefined;
    const manuscript: Manuscript = {
      bibliographies,
      declarations: origins.declarations,
      entries,
      coverage: origins.coverage,
      root: this.root,
      files: walk.files,
      citations: citationsOf(walk, earlier?.citations ?? []),
      get undefinedKeys() {
        return (undefinedKeys ??= findUndefined(manuscript));
      },
      keysInMacros: walk.keysInMacros,
      sections: walk.sections,
      paper: JSON.stringify(paper) === JSON.stringify(earlier?.paper) ? earlier!.paper : paper,
      packages: walk.packages,
      documentClass: walk.documentClass,
      bibliographyStyle: walk.properties.get('bibliographyStyle')?.[0],
      macros: table.macros,
      garbled: new Set(fileProblems.map(({ file }) => file)),
      problems: [...fileProblems, ...walk.problems, ...problems, ...origins.problems()],
    };
    return (this.last = { manuscript, walk });
  }

  private resources(earlier: Map<string, TexFile>): Resources {
    return {
      locator: this.locator!,
      content: (path) => this.contents.set(path, this.files.get(path)).get(path),
      texFile: (path) => this.texFiles.set(path, earlier.get(path) ?? new TexFile(path)).get(path)!,
    };
  }
}
