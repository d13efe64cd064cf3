import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';

export interface FolderItem {
  name: string;
  isFolder: boolean;
}

/** All the I/O that reading needs. Paths are absolute. */
export interface FileSystem {
  /** Undefined unless the path is a regular file. `version` changes when the contents do. */
  stat(path: string): { size: number; version: string } | undefined;
  read(path: string): Uint8Array;
  /** Empty for a folder that cannot be listed. A link to a folder is not a folder, so walks end. */
  list(folder: string): FolderItem[];
}

export const disk: FileSystem = {
  stat(path) {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats?.isFile() ? { size: stats.size, version: `${stats.ctimeMs} ${stats.size}` } : undefined;
    } catch {
      // A name from a manuscript can be anything: too long, or with a file where a folder should be.
      return undefined;
    }
  },
  read: (path) => readFileSync(path),
  list(folder) {
    try {
      return readdirSync(folder, { withFileTypes: true }).map((item) => ({
        name: item.name,
        isFolder: item.isDirectory(),
      }));
    } catch {
      return [];
    }
  },
};

/** A fixed set of files, such as an unpacked archive. Nothing outside it can be reached. */
export function memoryFileSystem(contents: Readonly<Record<string, string | Uint8Array>>): FileSystem {
  const files = new Map<string, Uint8Array>();
  const folders = new Map<string, Map<string, boolean>>();
  for (const [name, content] of Object.entries(contents)) {
    const file = resolve(name);
    files.set(file, typeof content === 'string' ? Buffer.from(content) : content);
    for (let path = file; path !== dirname(path); path = dirname(path))
      folders.set(
        dirname(path),
        (folders.get(dirname(path)) ?? new Map()).set(basename(path), path !== file),
      );
  }
  return {
    stat: (path) => (files.has(path) ? { size: files.get(path)!.length, version: '' } : undefined),
    read: (path) => files.get(path)!,
    list: (folder) => [...(folders.get(folder) ?? [])].map(([name, isFolder]) => ({ name, isFolder })),
  };
}
