import { UserError } from '../../errors';
import type { Job } from '../../job';
import { disk } from '../../project/file-system';
import { Files } from '../../project/files';
import { readCslItem } from '../csl';
import { isNamed, NotASource, recordsOf, stampOf, type Import } from './import';
import { readRis } from './ris';

function textOf(file: string, encoding: string): string {
  const content = new Files(disk, encoding).get(file);
  if (!content || content.problem) throw new UserError(content?.problem?.message ?? 'it is gone');
  return content.text;
}

export function risImport(file: string, encoding = 'utf-8', job: Job): Import {
  return {
    source: { location: file, kind: 'bibliography', stamp: `${stampOf(file)} ${encoding}` },
    *read() {
      const items = readRis(textOf(file, encoding));
      if (!items.length) throw new UserError('it holds no RIS reference, each of which starts with "TY  - "');
      for (const { line, paper } of items)
        if (!isNamed(paper))
          job.report({ type: 'warning', message: `Skipped ${file}:${line}: the reference has no title.` });
      yield { records: recordsOf(items) };
    },
  };
}

/** Folders hold all kinds of JSON, so only a file that has CSL's field names is an error when it is broken. */
export function cslImport(file: string, job: Job): Import {
  return {
    source: { location: file, kind: 'bibliography', stamp: stampOf(file) },
    *read() {
      const { text = '', problem } = new Files(disk, 'utf-8').get(file) ?? {};
      if (!/"(?:issued|container-title|citation-key|family)"\s*:/.test(text))
        throw new NotASource(problem?.message ?? 'it is not CSL JSON');
      if (problem) throw new UserError('it is not UTF-8, as JSON must be');
      const json = JSON.parse(text);
      const items = [json.items ?? json].flat().map(readCslItem);
      if (!items.some(Boolean)) throw new NotASource('it holds no CSL item with a type and a title');
      items.forEach((item, position) => {
        if (!item)
          job.report({
            type: 'warning',
            message: `Skipped item ${position + 1} of ${file}: it lacks a type or a title.`,
          });
      });
      yield { records: recordsOf(items.filter((item) => item !== undefined)) };
    },
  };
}
