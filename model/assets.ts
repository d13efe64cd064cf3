import { fileURLToPath } from 'node:url';

/** A file of the package. This module and its bundle both lie one folder below the package's root. */
export function assetPath(pathFromRoot: string): string {
  return fileURLToPath(new URL(`../${pathFromRoot}`, import.meta.url));
}
