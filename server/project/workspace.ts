import { LRUCache } from 'lru-cache';
import { absolutePath } from '../paths';
import type { EntryStore } from './bibliography';
import { cursorIn, sentencesOfFile } from './cursor';
import { disk, type FileSystem } from './file-system';
import { Files } from './files';
import type { Cursor, Manuscript, Sentence } from './manuscript';
import { Project, type Reading } from './project';
import { Roots } from './roots';

export interface WorkspaceOptions {
  /** The disk by default. */
  fileSystem?: FileSystem;
  /** Of files on disk, as TextDecoder names it; UTF-8 by default. An unknown one is a UserError. */
  encoding?: string;
  /** The folders that the editor has open, in which a root may lie anywhere. */
  folders?: readonly string[];
  /** Without one, every bibliography is parsed afresh. */
  entryStore?: EntryStore;
}

/** How many documents stay read. One that drops out is read afresh when it is next asked for. */
const PROJECTS_KEPT = 32;

/** The way in to reading: files and edits go in, manuscripts come out. Every call is synchronous and cached. */
export class Workspace {
  private readonly files: Files;
  private readonly roots: Roots;
  private readonly entryStore?: EntryStore;
  private readonly projects = new LRUCache<string, Project>({ max: PROJECTS_KEPT });
  private readonly readings = new LRUCache<string, { revision: number; reading: Reading }>({
    max: PROJECTS_KEPT,
  });

  constructor({ fileSystem = disk, encoding = 'utf-8', folders = [], entryStore }: WorkspaceOptions = {}) {
    this.entryStore = entryStore;
    this.files = new Files(fileSystem, encoding);
    this.roots = new Roots(
      this.files,
      folders.map((folder) => absolutePath(folder)),
      (root) => this.project(root),
    );
  }

  /** The text of an open document, which stands in for the file until it is closed. */
  setText(path: string, text: string): void {
    this.files.setText(absolutePath(path), text);
  }

  close(path: string): void {
    this.files.close(absolutePath(path));
  }

  /** Notes that a file or folder was created, changed or deleted. */
  changedOnDisk(path: string): void {
    this.files.forget(absolutePath(path));
  }

  /** For editors that watch no files: checks the disk for changes, and says whether there were any. */
  refresh(): boolean {
    return this.files.refresh();
  }

  /** Undefined for a file that does not exist. */
  textOf(path: string): string | undefined {
    return this.files.get(absolutePath(path))?.text;
  }

  /**
   * The manuscript that a .tex or .bib file belongs to; the same object until one of its files changes.
   * A chapter that nothing includes joins the document beside it. Any other lone file is its own root.
   */
  manuscriptOf(path: string): Manuscript {
    return this.readingOf(absolutePath(path)).manuscript;
  }

  cursorAt(path: string, offset: number): Cursor {
    return cursorIn(this.readingOf(absolutePath(path)), absolutePath(path), offset);
  }

  /** The sentences of a file's running text. Headings, captions and notes are left out. */
  sentencesOf(path: string): Sentence[] {
    return sentencesOfFile(this.readingOf(absolutePath(path)), absolutePath(path));
  }

  /** The root files under a folder, the nearest first. */
  rootsUnder(folder: string): string[] {
    return this.roots.under(absolutePath(folder));
  }

  /** The root that an author who opens a folder is likeliest to work on; undefined when none stands out. */
  mainRootIn(folder: string): string | undefined {
    return this.roots.mainIn(absolutePath(folder));
  }

  private readingOf(path: string): Reading {
    const { revision } = this.files;
    const known = this.readings.get(path);
    if (known?.revision === revision) return known.reading;
    const root = this.roots.of(path);
    const host = root === path ? this.roots.hostOf(path) : undefined;
    const reading = (host ? this.project(host, path) : this.project(root)).read();
    this.readings.set(path, { revision, reading });
    return reading;
  }

  private project(root: string, guest?: string): Project {
    const id = `${root}\0${guest ?? ''}`;
    if (!this.projects.has(id)) this.projects.set(id, new Project(root, this.files, guest, this.entryStore));
    return this.projects.get(id)!;
  }
}
