import { z } from 'zod';
import { CITE, MATH, OTHER } from '../../../model/text/markers';
import { findArxiv, findDoi } from '../../bibtex/identifiers';
import { parseReference } from '../../bibtex/reference';
import type { Job } from '../../job';
import { plainText } from '../../latex/plain-text';
import { splitSentences } from '../../latex/sentences';
import type { SourceBatch, SourceCitation } from '../../library/records';
import type { Paper } from '../../paper';
import { cleanPaper } from '../clean-paper';
import { isNamed, NotASource, stampOf, type Import } from './import';
import { readJsonLines } from './json-lines';

const text = z.string().nullish();
const referenceSchema = z.object({
  bib_entry_raw: z.string(),
  ids: z.object({ doi: text, arxiv_id: text }).nullish(),
});
const lineSchema = z.object({
  paper_id: z.string(),
  metadata: z.object({
    title: z.string(),
    authors_parsed: z.array(z.array(z.string())).nullish(),
    abstract: text,
    doi: text,
    versions: z.array(z.object({ created: text })).nullish(),
  }),
  body_text: z.array(z.object({ text: z.string() })),
  bib_entries: z.record(z.string(), referenceSchema),
});

/** A file whose first lines hold no paper is JSON lines of some other kind. */
const LINES_TO_RECOGNISE = 5;

function referenceOf({ bib_entry_raw: raw, ids }: z.infer<typeof referenceSchema>): Paper {
  const paper = parseReference(raw.replace(/\{\{formula:[^}]*\}\}/g, ''));
  return {
    ...paper,
    doi: findDoi(ids?.doi ?? '') ?? paper.doi,
    arxiv: findArxiv(ids?.arxiv_id ?? '') ?? paper.arxiv,
  };
}

/** Each citation of a paragraph, as the key of its reference and its sentence. */
function citedIn(paragraph: string): { key: string; text: string }[] {
  const keys: string[] = [];
  const prose = paragraph
    .replace(/\s+/g, ' ')
    .replaceAll(OTHER, '')
    .replace(/(?<=\}\}), (?=\{\{cite:)/g, ' ')
    .replace(/\{\{(\w+):([^{}]*)\}\}/g, (_, kind: string, key: string) => {
      if (kind === 'cite') keys.push(key);
      return kind === 'cite' ? OTHER : kind === 'formula' ? MATH : '';
    });
  let next = 0;
  return splitSentences(prose).flatMap(({ start, end }) => {
    const parts = prose.slice(start, end).split(OTHER);
    return parts.slice(1).map((_, position) => ({
      key: keys[next++],
      text: parts.slice(0, position + 1).join(OTHER) + CITE + parts.slice(position + 1).join(OTHER),
    }));
  });
}

function batchOf(value: unknown): Required<SourceBatch> {
  const { paper_id: id, metadata, body_text: body, bib_entries: entries } = lineSchema.parse(value);
  const paper = cleanPaper({
    title: plainText(metadata.title),
    authors: metadata.authors_parsed?.map((parts) => ({
      whole: parts.slice(0, 2).filter(Boolean).join(', '),
    })),
    year: metadata.versions?.[0]?.created,
    abstract: plainText(metadata.abstract ?? ''),
    doi: metadata.doi,
    arxiv: id,
  });
  const references = Object.entries(entries)
    .map(([key, entry]) => ({ id: `${id} ${key}`, paper: referenceOf(entry) }))
    .filter((reference) => isNamed(reference.paper));
  const unmentioned = new Set(references.map((reference) => reference.id));
  const listed = new Set(unmentioned);
  const citations: SourceCitation[] = body
    .flatMap((paragraph) => citedIn(paragraph.text))
    .map(({ key, text }) => ({ citing: id, cited: `${id} ${key}`, text }))
    .filter(({ cited }) => listed.has(cited));
  for (const { cited } of citations) unmentioned.delete(cited);
  for (const cited of unmentioned) citations.push({ citing: id, cited, text: '' });
  return { records: [{ id, paper }, ...references], citations };
}

/** unarXive's JSON lines: a paper on each, with its text and its references as printed. */
export function unarxiveImport(file: string, job: Job): Import {
  return {
    source: { location: file, kind: 'corpus', stamp: stampOf(file) },
    async *read() {
      // Warnings are held back until a line has shown what the file is.
      let held: Parameters<Job['report']>[0][] | undefined = [];
      const report: Job['report'] = (event) =>
        void (held && event.type === 'warning' ? held.push(event) : job.report(event));
      for await (const papers of readJsonLines(file, batchOf, { ...job, report })) {
        if (papers.length) {
          held?.forEach(job.report);
          held = undefined;
        }
        if (held && held.length >= LINES_TO_RECOGNISE) break;
        yield* papers;
      }
      if (held)
        throw new NotASource("its lines are not unarXive's, and a dataset's file is named papers.jsonl");
    },
  };
}
