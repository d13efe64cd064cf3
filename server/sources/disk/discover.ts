import { statSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { BibitemReader } from '../../bibtex/bibitems';
import { UserError } from '../../errors';
import type { Job } from '../../job';
import { isInside } from '../../paths';
import { isLatex } from '../../project/files';
import type { Bibliography, Manuscript } from '../../project/manuscript';
import { Workspace } from '../../project/workspace';
import { attachmentImports, bibliographyImport } from './bibliography';
import { DATASET_FILE, datasetImport } from './dataset';
import type { Import } from './import';
import { pdfImport, pdfInProjectImport } from './pdf';
import { archiveImport, projectImport } from './project';
import { arxivNameOf } from './publication';
import { cslImport, risImport } from './reference-lists';
import { unarxiveImport } from './unarxive';

const KINDS = 'LaTeX, .bib, .bbl, PDF, RIS, CSL JSON, arXiv archives, unarXive and papers.jsonl';
const NOT_SEARCHED = ['**/node_modules', '**/__MACOSX'];

const stemOf = (file: string): string => basename(file, extname(file));
const isArchive = (file: string): boolean =>
  /\.(?:tar|tgz|tar\.gz)$/i.test(file) || (/\d(?:\.gz)?$/.test(file) && Boolean(arxivNameOf(file)));

/** One step of adding. Which sources it leads to is known only once it is taken. */
export type Step = () => Import[];

/** Finds the sources at the paths that the user gives, each once. */
export class Discovery {
  private readonly workspace: Workspace;
  private readonly seen = new Set<string>();
  /** For the folder of each project, the names of the PDFs that LaTeX writes or includes there. */
  private readonly ownPdfs = new Map<string, Set<string>>();

  constructor(
    private readonly encoding: string | undefined,
    private readonly job: Job,
  ) {
    this.workspace = new Workspace({ encoding });
  }

  /** Projects come first and PDFs last, since the earlier kinds say what the later files are. */
  steps(paths: readonly string[]): Step[] {
    const folders = paths.filter((path) => statSync(path).isDirectory());
    const named = new Set(paths.filter((path) => !folders.includes(path)));
    const found = folders.flatMap((cwd) =>
      globSync('**', { cwd, ignore: NOT_SEARCHED })
        .sort()
        .map((name) => resolve(cwd, name)),
    );
    const files = [...new Set([...named, ...found])];
    const roots = [
      ...[...named].filter(isLatex),
      ...folders.flatMap((folder) => this.workspace.rootsUnder(folder)),
    ];
    const order = (file: string): number => (/\.bib$/i.test(file) ? 0 : /\.pdf$/i.test(file) ? 2 : 1);
    const others = files.filter((file) => !isLatex(file)).sort((a, b) => order(a) - order(b));
    return [
      ...roots.map((root) => () => this.project(root)),
      ...others.flatMap((file) => this.stepFor(file, named.has(file)) ?? []),
    ].map(
      (step) => () =>
        step().filter(({ source }) => !this.seen.has(source.location) && this.seen.add(source.location)),
    );
  }

  private stepFor(file: string, named: boolean): Step | undefined {
    const { encoding, job } = this;
    if (DATASET_FILE.test(basename(file))) return () => [datasetImport(dirname(file), job)];
    if (/\.bib$/i.test(file) || (named && /\.bbl$/i.test(file))) return () => this.loneBibliography(file);
    if (/\.pdf$/i.test(file)) return () => (named ? [pdfImport(file)] : this.pdfInFolder(file));
    if (/\.ris$/i.test(file)) return () => [risImport(file, encoding, job)];
    if (/\.json$/i.test(file)) return () => [cslImport(file, job)];
    if (/\.jsonl(?:\.gz)?$/i.test(file)) return () => [unarxiveImport(file, job)];
    if (isArchive(file) || (named && /\.gz$/i.test(file))) return () => [archiveImport(file, encoding, job)];
    if (!named) return undefined;
    const advice = /\.zip$/i.test(file) ? 'unpack it first, and add the folder' : `AutoCite reads ${KINDS}`;
    const read = (): never => {
      throw new UserError(advice);
    };
    return () => [{ source: { location: file, kind: 'corpus' }, read }];
  }

  private project(file: string): Import[] {
    const manuscript = this.workspace.manuscriptOf(file);
    const { root, files, bibliographies } = manuscript;
    const names = this.ownPdfs.get(dirname(root)) ?? new Set();
    this.ownPdfs.set(dirname(root), names.add(stemOf(root)));
    for (const text of files.values())
      for (const [, name] of text.matchAll(
        /\\include(?:graphics|pdf)\*?\s*(?:\[[^\]]{0,500}\])?\s*\{([^{}]{1,500})\}/g,
      ))
        names.add(basename(name, '.pdf'));
    const lists = bibliographies.filter(({ format }) => format === 'bibtex');
    return [
      projectImport(manuscript, this.job),
      ...lists.flatMap((list) => this.bibliography(manuscript, list, root)),
    ];
  }

  private loneBibliography(file: string): Import[] {
    if (this.seen.has(file)) return [];
    const manuscript = this.workspace.manuscriptOf(file);
    const listed = manuscript.bibliographies.find((list) => list.file === file);
    if (listed) return this.bibliography(manuscript, listed);
    // A manuscript that has its .bib does not read its .bbl.
    const text = this.workspace.textOf(file) ?? '';
    return this.bibliography(manuscript, {
      file,
      format: 'bibitems',
      text,
      entries: new BibitemReader().read([{ file, text }])[0],
    });
  }

  private bibliography(manuscript: Manuscript, list: Bibliography, via?: string): Import[] {
    if (this.seen.has(list.file)) return [];
    return [bibliographyImport(manuscript, list, via, this.job), ...attachmentImports(list, this.job)];
  }

  private pdfInFolder(file: string): Import[] {
    const projects = [...this.ownPdfs].filter(([folder]) => isInside(folder, file));
    if (projects.some(([, names]) => names.has(stemOf(file)))) return [];
    return [projects.length ? pdfInProjectImport(file) : pdfImport(file)];
  }
}
