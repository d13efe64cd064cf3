import type { Job } from '../../job';
import { markedPaper } from '../../library/confidential';
import type { Paper } from '../../paper';
import { LineIndex } from '../../project/lines';
import type { Bibliography, Manuscript } from '../../project/manuscript';
import { counted } from '../../wording';
import { fileFoldersOf, locateAttachment, pdfPathsIn } from './attachments';
import { NotASource, recordsOf, type Import } from './import';
import { pdfImport } from './pdf';

const MOST_WARNINGS = 3;
/** The problems that keep something out of the library. */
const LOSSES = new Set(['unreadable-file', 'wrong-encoding', 'broken-entry']);

/** A paper with characters lost to a wrong encoding stays out, or they would reach other people's .bib files. */
export function intact({ garbled }: Manuscript, file: string, { title, authors, venue }: Paper): boolean {
  return !garbled.has(file) || !`${title} ${authors} ${venue}`.includes('\ufffd');
}

export function reportProblems(manuscript: Manuscript, files: Iterable<string>, job: Job): void {
  for (const file of new Set(files)) {
    const problems = manuscript.problems.filter(
      (problem) => problem.file === file && LOSSES.has(problem.code),
    );
    if (!problems.length) continue;
    const text =
      manuscript.files.get(file) ?? manuscript.bibliographies.find((list) => list.file === file)?.text;
    const lines = new LineIndex(text ?? '');
    const messages = problems
      .slice(0, MOST_WARNINGS)
      .map(({ start, message }) => `${file}:${lines.positionAt(start).line + 1}: ${message}`);
    if (problems.length > MOST_WARNINGS)
      messages.push(`${file} has ${counted(problems.length - MOST_WARNINGS, 'more problem')}.`);
    for (const message of messages) job.report({ type: 'warning', message });
  }
}

/** A .bib or .bbl, as the manuscript that it belongs to reads it. */
export function bibliographyImport(
  manuscript: Manuscript,
  { file, entries }: Bibliography,
  via: string | undefined,
  job: Job,
): Import {
  return {
    source: { location: file, kind: 'bibliography', via },
    *read() {
      reportProblems(manuscript, [file], job);
      const readable = entries.filter(({ paper }) => intact(manuscript, file, paper));
      const records = recordsOf(readable.map((entry) => ({ key: entry.key, paper: markedPaper(entry) })));
      if (!records.length) throw new NotASource('it holds no entry with a title');
      yield { records };
    },
  };
}

/** For each entry, the first PDF in its `file` field that is on this machine. Later ones are supplements. */
export function attachmentImports({ file, text, entries }: Bibliography, job: Job): Import[] {
  const attached = entries.filter(({ fields }) => /\.pdf/i.test(fields.file ?? ''));
  const folders = attached.length ? fileFoldersOf(text) : [];
  const missing: string[] = [];
  const imports = attached.flatMap((entry) => {
    const paths = pdfPathsIn(entry.fields.file);
    const found = paths.map((path) => locateAttachment(path, file, folders)).find(Boolean);
    if (!found && paths.length) missing.push(paths[0]);
    return found ? pdfImport(found, { via: file, paper: markedPaper(entry) }) : [];
  });
  if (missing.length) {
    const message = `${file} names ${counted(missing.length, 'PDF')} not found on this machine, such as ${missing[0]}`;
    job.report({ type: 'warning', message });
  }
  return imports;
}
