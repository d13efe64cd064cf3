// Paths are compared as strings throughout, so each file must have one spelling.
import { parse, resolve, sep } from 'node:path';

/** On Windows, VS Code spells a drive in lower case and shells in upper case. */
export const withCapitalDrive = (path: string): string =>
  path.replace(/^[a-z]:/, (drive) => drive.toUpperCase());

export const absolutePath = (...parts: string[]): string => withCapitalDrive(resolve(...parts));

export function isInside(folder: string, path: string): boolean {
  return path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export const isWithin = (folder: string, path: string): boolean => path === folder || isInside(folder, path);

/**
 * Whether a path is on a Windows share, and on none of those that the user's `own` paths are on.
 * Looking at it would connect to its host, which someone else's file must not bring about.
 */
export function isOnOtherShare(path: string, own: readonly string[]): boolean {
  const shareOf = (place: string): string => parse(place).root.toLowerCase();
  return path.startsWith('\\\\') && !own.map(shareOf).includes(shareOf(path));
}
