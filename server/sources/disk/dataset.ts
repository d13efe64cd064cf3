import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { findArxiv, findDoi } from '../../bibtex/identifiers';
import { lastFirst } from '../../bibtex/names';
import { UserError } from '../../errors';
import type { Job } from '../../job';
import type { SourceCitation, SourceRecord } from '../../library/records';
import { isNamed, stampOf, type Import } from './import';
import { readJsonLines } from './json-lines';

export const DATASET_FILE = /^(?:papers|contexts)\.jsonl(?:\.gz)?$/;

const word = z.union([z.string(), z.number().transform(String)], 'expected a string');
const text = word.nullish();
const paperSchema = z.object({
  id: word,
  title: text,
  authors: z.array(z.string()).nullish(),
  year: z.coerce.number().nullish().catch(undefined),
  type: text,
  venue: text,
  abstract: text,
  keywords: text,
  doi: text,
  arxiv: text,
  url: text,
  volume: text,
  number: text,
  pages: text,
  publisher: text,
  retracted: z.boolean().nullish(),
  draft: z.boolean().nullish(),
});
const contextSchema = z.object({ citing: word, cited: word, text, postnote: text });

function recordOf(value: unknown): SourceRecord {
  const { id, draft, title, authors, doi, arxiv, ...others } = paperSchema.parse(value);
  const stated = { ...others, doi: doi && findDoi(doi), arxiv: findArxiv(arxiv ?? doi ?? '') };
  const paper = {
    title: title ?? '',
    authors: authors?.map(lastFirst) ?? [],
    ...Object.fromEntries(Object.entries(stated).filter(([, field]) => field)),
  };
  if (!draft && !isNamed(paper)) throw new UserError('it has no title');
  return draft ? { id, paper, draft } : { id, paper };
}

/** A folder with papers.jsonl[.gz] and contexts.jsonl[.gz]. The second is optional. */
export function datasetImport(folder: string, job: Job): Import {
  const [papers, contexts] = ['papers', 'contexts'].map((name) =>
    [`${name}.jsonl`, `${name}.jsonl.gz`].map((file) => join(folder, file)).filter(existsSync),
  );
  return {
    source: { location: folder, kind: 'dataset', stamp: stampOf(...papers, ...contexts) },
    async *read() {
      if (!papers.length) throw new UserError('it has contexts.jsonl but no papers.jsonl');
      for (const [plain, packed] of [papers, contexts])
        if (packed) job.report({ type: 'note', message: `Reading ${plain}, and not the .gz beside it.` });

      const ids = new Set<string>();
      const readPaper = (value: unknown): SourceRecord => {
        const record = recordOf(value);
        if (ids.has(record.id)) throw new UserError(`an earlier paper has the id "${record.id}"`);
        ids.add(record.id);
        return record;
      };
      for await (const records of readJsonLines(papers[0], readPaper, job)) yield { records };
      if (!ids.size) throw new UserError('papers.jsonl holds no paper');

      const readContext = (value: unknown): SourceCitation => {
        const { citing, cited, text, postnote } = contextSchema.parse(value);
        const unknown = [citing, cited].find((id) => !ids.has(id));
        if (unknown !== undefined) throw new UserError(`no paper has the id "${unknown}"`);
        return { citing, cited, text: text ?? '', postnote: postnote ?? undefined };
      };
      if (contexts.length)
        for await (const citations of readJsonLines(contexts[0], readContext, job)) yield { citations };
    },
  };
}
