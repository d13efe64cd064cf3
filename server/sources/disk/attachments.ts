import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { plainText } from '../../latex/plain-text';
import { absolutePath, isOnOtherShare } from '../../paths';

/** Mendeley escapes a path as LaTeX: `C$\backslash$:/M{\"{u}}ller{\_}2003.pdf`. */
function withoutLatex(field: string): string {
  return field
    .replaceAll('$\\backslash$', '\\')
    .replace(/\{\\(?:[^{}]|\{[^{}]*\})*\}/g, (escape) => plainText(escape));
}

/** The PDFs in a `file` field: a bare path, or `title:path:type`, several of either joined by semicolons. */
export function pdfPathsIn(field: string): string[] {
  const attachments = withoutLatex(field.replace(/\s*\n\s*/g, ' ')).match(/(?:\\.|[^;])+/g) ?? [];
  return attachments.flatMap((attachment) => {
    // The colon of a drive is not always escaped.
    const parts = attachment.match(/(?:(?<![^:])[A-Za-z]:(?=[\\/]))?(?:\\.|[^:])+/g) ?? [];
    const path = parts.findLast((part) => /\.pdf$/i.test(part.trim()));
    return path?.trim().replace(/\\([\\:;{}_&%#$])/g, '$1') ?? [];
  });
}

/** Where JabRef has been told that the files of a .bib are. */
export function fileFoldersOf(bibText: string): string[] {
  const settings = bibText.matchAll(/@comment\{jabref-meta: fileDirectory[^:\n]*:(.*);\s*\}/gi);
  return [...settings].map(([, folder]) => folder.replace(/\\(.)/g, '$1'));
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The file that a path in a .bib means on this machine, if any. */
export function locateAttachment(
  path: string,
  bibFile: string,
  folders: readonly string[],
): string | undefined {
  const beside = dirname(bibFile);
  const places = [
    ...[beside, ...folders].map((folder) => absolutePath(beside, folder, path)),
    // Mendeley leaves out the first slash.
    absolutePath('/', path),
    ...(path.startsWith('~/') ? [absolutePath(homedir(), path.slice(2))] : []),
  ];
  return places.filter((place) => !isOnOtherShare(place, [bibFile])).find(isFile);
}
