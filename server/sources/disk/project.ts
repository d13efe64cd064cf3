import { dirname, join } from 'node:path';
import { UserError } from '../../errors';
import type { Job } from '../../job';
import { markedPaper } from '../../library/confidential';
import { SELF, type SourceBatch, type SourceCitation } from '../../library/records';
import type { Paper } from '../../paper';
import { disk, memoryFileSystem } from '../../project/file-system';
import type { Entry, Manuscript } from '../../project/manuscript';
import { Workspace } from '../../project/workspace';
import { unpack } from './archive';
import { intact, reportProblems } from './bibliography';
import { isNamed, markersFor, NotASource, stampOf, type Import } from './import';
import { pdfBatch, UNKNOWN } from './pdf';
import { arxivNameOf, isDraft, looksPublished } from './publication';

/** The manuscript as a citing node, with the entries that it cites and its sentences on the edges. */
function batchOf(
  manuscript: Manuscript,
  self: { paper: Paper; draft: boolean; root?: string },
): Required<SourceBatch> {
  const cited = new Set<Entry>();
  const citations = manuscript.citations.flatMap(({ keys, form, passage, postnote }) =>
    keys.flatMap(({ key }, position): SourceCitation[] => {
      const entry = manuscript.entries.get(key);
      if (!entry?.key || !isNamed(entry.paper) || !intact(manuscript, entry.file, entry.paper)) return [];
      cited.add(entry);
      const sentence = `${passage.before}${markersFor(position, keys.length)}${passage.after}`.trim();
      const text = form === 'silent' || sentence.includes('\ufffd') ? '' : sentence;
      // The pages in \cite[p. 3]{a,b} are those of the last key.
      return [
        {
          citing: SELF,
          cited: entry.key,
          text,
          postnote: position === keys.length - 1 ? postnote : undefined,
        },
      ];
    }),
  );
  if (!citations.length)
    throw new NotASource(
      manuscript.citations.length ? 'none of its cite keys is in a bibliography' : 'it cites nothing',
    );
  return {
    records: [
      { id: SELF, ...self },
      ...[...cited].map((entry) => ({ id: entry.key, paper: markedPaper(entry) })),
    ],
    citations,
  };
}

export function projectImport(manuscript: Manuscript, job: Job): Import {
  const { root } = manuscript;
  return {
    source: { location: root, kind: 'project' },
    *read(status) {
      reportProblems(manuscript, manuscript.files.keys(), job);
      const named = arxivNameOf(dirname(root));
      const draft = isDraft(status, Boolean(named) || looksPublished(manuscript, disk));
      yield batchOf(manuscript, { paper: { ...manuscript.paper, ...named }, draft, root });
    },
  };
}

/** An archive holds one paper: of several documents in it, the one that cites most. */
export function archiveImport(file: string, encoding: string | undefined, job: Job): Import {
  return {
    source: { location: file, kind: 'project', stamp: `${stampOf(file)} ${encoding}` },
    async *read(status) {
      const named = arxivNameOf(file);
      const unpacked = await unpack(file);
      if ('pdf' in unpacked) return yield await pdfBatch(unpacked.pdf, status, { ...UNKNOWN, ...named });
      const contents = Object.fromEntries(
        [...unpacked.files].map(([name, bytes]) => [join(file, name), bytes]),
      );
      const fileSystem = memoryFileSystem(contents);
      const workspace = new Workspace({ fileSystem, encoding });
      const [manuscript] = workspace
        .rootsUnder(file)
        .map((root) => workspace.manuscriptOf(root))
        .sort((a, b) => b.citations.length - a.citations.length);
      if (!manuscript) throw new (named ? UserError : NotASource)('it holds no LaTeX document');
      const files = [
        ...manuscript.files.keys(),
        ...manuscript.bibliographies.map((bibliography) => bibliography.file),
      ];
      reportProblems(manuscript, files, job);
      const draft = isDraft(status, Boolean(named) || looksPublished(manuscript, fileSystem));
      yield batchOf(manuscript, { paper: { ...manuscript.paper, ...named }, draft });
    },
  };
}
