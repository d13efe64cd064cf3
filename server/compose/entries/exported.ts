// Files that a reference manager writes. It would overwrite whatever we changed in them.
import { basename } from 'node:path';
import type { Bibliography } from '../../project/manuscript';
import { share } from '../counting';

/** Opens a file that we create, whose keys may well follow a reference manager's pattern. */
export const OWN_HEADER = '% Entries added with AutoCite. This file is yours to edit.';
const EXPORT_NAME = /zotero|mendeley|paperpile|^my[ _-]?library|^exported[ _-]items|^anthology/i;
const EXPORT_NOTE =
  /generated (automatically )?(by|using|with) (mendeley|zotero|bibexport|paperpile)|bibexport|better bib(la)?tex|auto(matically)?[ -]?generated|do not (edit|modify)|will be (lost|overwritten)/i;

/** Zotero and Better BibTeX write no header, but their entries give them away. */
export function looksExported({ file, text, entries }: Bibliography): boolean {
  const header = text.slice(0, Math.min(entries[0]?.start ?? Infinity, 3000));
  if (header.includes(OWN_HEADER)) return false;
  if (EXPORT_NAME.test(basename(file)) || EXPORT_NOTE.test(header)) return true;
  const marked = share(
    entries.slice(0, 200),
    ({ key, fields }) =>
      /zotero|mendeley|[/\\]storage[/\\]+[A-Z\d]{8}/i.test(fields.file ?? '') ||
      'mendeley-groups' in fields ||
      /^[a-z-]+_[a-z\d-]+_(\d{4}|nodate)(-\d+)?$/.test(key) ||
      /^[a-z.-]+(?:[A-Z\d][\w-]*){2}\d{4}[a-z]?$/.test(key) ||
      /.\{\{\p{Lu}/u.test(fields.title ?? ''),
  );
  return (
    marked > 0.5 ||
    text.includes('% == BibTeX quality report') ||
    text.includes('% == BibLateX quality report')
  );
}
