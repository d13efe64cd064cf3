import { type FSWatcher, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { isBibliography, isLatex } from '../project/files';
import type { Manuscript } from '../project/manuscript';

/** Watches the folders of open manuscripts. Many editors watch nothing, and none a .bib outside its workspace. */
export class Watcher {
  private readonly watchers = new Map<string, FSWatcher | undefined>();

  constructor(private readonly onChange: (file: string) => void) {}

  follow(manuscripts: readonly Manuscript[]): void {
    const files = manuscripts.flatMap(({ files, bibliographies }) => [
      ...files.keys(),
      ...bibliographies.map(({ file }) => file),
    ]);
    const folders = new Set(files.map((file) => dirname(file)));
    for (const [folder, watcher] of this.watchers) {
      if (folders.has(folder)) continue;
      watcher?.close();
      this.watchers.delete(folder);
    }
    for (const folder of folders)
      if (!this.watchers.has(folder)) this.watchers.set(folder, this.watch(folder));
  }

  /** Where the system refuses, changes are still found when a document is opened or saved, and before any edit. */
  private watch(folder: string): FSWatcher | undefined {
    try {
      const watcher = watch(folder, { persistent: false }, (_, name) => {
        if (name && (isLatex(name) || isBibliography(name))) this.onChange(join(folder, name));
      });
      return watcher.on('error', () => watcher.close());
    } catch {
      return undefined;
    }
  }
}
