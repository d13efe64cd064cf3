import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** Where the library, caches and trained models live. The editor and the command line share it. */
export interface Home {
  root: string;
  library: string;
  /** Everything here can be deleted and is made again. */
  cache: string;
  models: string;
}

export function locateHome(folder = process.env.AUTOCITE_HOME): Home {
  const root = resolve(folder || envPaths('autocite', { suffix: '' }).data);
  return {
    root,
    library: join(root, 'library.sqlite'),
    cache: join(root, 'cache'),
    models: join(root, 'models'),
  };
}
