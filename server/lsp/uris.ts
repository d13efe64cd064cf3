import { fileURLToPath, pathToFileURL } from 'node:url';
import { withCapitalDrive } from '../paths';

/** Undefined for a document that is no file. Editors spell a drive as `c%3A`, `c:` or `C:`: all give one path. */
export function pathOf(uri: string, windows = process.platform === 'win32'): string | undefined {
  if (!uri.startsWith('file:')) return undefined;
  return withCapitalDrive(fileURLToPath(uri, { windows }));
}

export function uriOf(path: string, windows = process.platform === 'win32'): string {
  return pathToFileURL(path, { windows }).href;
}
