import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { messageOf, UserError } from '../../errors';
import { isConfidential } from '../../library/confidential';
import { mergePapers } from '../../library/merge-papers';
import { SELF, type Source, type SourceBatch } from '../../library/records';
import type { Paper } from '../../paper';
import { isNamed, NotASource, stampOf, type Import } from './import';
import { arxivNameOf, isDraft } from './publication';

export const UNKNOWN: Paper = { title: '', authors: [] };

/** What a PDF says. `known` is what is known of the paper from elsewhere, which is surer than its first page. */
export async function pdfBatch(
  bytes: Uint8Array,
  status: Source['status'],
  known: Paper = UNKNOWN,
): Promise<Required<SourceBatch>> {
  const { readPdf } = await import('../pdf/read-pdf');
  const { paper: printed, published, references, citations } = await readPdf(bytes);
  const paper = mergePapers(known, known.title ? { ...UNKNOWN, abstract: printed.abstract } : printed);
  const named = references.flatMap((reference, position) =>
    isNamed(reference) ? { id: `${position}`, paper: reference } : [],
  );
  if (!isNamed(paper) && !named.length) throw new UserError('it shows neither a title nor references');
  const sentences = citations
    .filter(({ reference }) => isNamed(references[reference]))
    .map(({ reference, text }) => ({ citing: SELF, cited: `${reference}`, text }));
  const mentioned = new Set(sentences.map(({ cited }) => cited));
  const bare = named
    .filter(({ id }) => !mentioned.has(id))
    .map(({ id }) => ({ citing: SELF, cited: id, text: '' }));
  const listed = Boolean(known.doi || known.arxiv || known.venue || known.publisher);
  // A paper without authors is too poorly read to be suggested.
  const legible = Boolean(paper.authors.length || paper.doi || paper.arxiv);
  const draft = isDraft(status, (listed || published) && legible && !isConfidential(known));
  return { records: [{ id: SELF, paper, draft }, ...named], citations: [...sentences, ...bare] };
}

/** `entry` is the .bib entry that names the file. */
export function pdfImport(file: string, entry?: { via: string; paper: Paper }): Import {
  const stamp = `${stampOf(file)} ${hash('sha1', JSON.stringify(entry?.paper ?? ''))}`;
  return {
    source: { location: file, kind: 'pdf', via: entry?.via, stamp },
    async *read(status) {
      const known = entry?.paper ?? { ...UNKNOWN, ...arxivNameOf(file) };
      yield await pdfBatch(readFileSync(file), status, known);
    },
  };
}

/** A PDF that lies among a project's files is most likely a figure, unless it has references. */
export function pdfInProjectImport(file: string): Import {
  const { source } = pdfImport(file);
  return {
    source,
    async *read(status) {
      const batch = await pdfBatch(readFileSync(file), status).catch((error) => {
        if (!/no text|neither a title/.test(messageOf(error))) throw error;
      });
      if (!batch?.citations.length) throw new NotASource('it has no references');
      yield batch;
    },
  };
}
