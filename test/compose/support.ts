import type { GraphNode } from '../../model/types';
import type { DraftRequest } from '../../server/compose/draft';
import type { Paper } from '../../server/paper';
import type { TextEdit } from '../../server/problem';
import { Workspace } from '../../server/project/workspace';
import type { CitingSentence } from '../../server/recommend/advisor';
import { fixture } from '../support/fixture';

export const TWO = ['Smith, Ann', 'Lee, Bo'];

export function node(contexts: string[] = []): GraphNode {
  return { id: 'm', title: '', authors: [], references: [], citers: [], contexts };
}

/** Each sentence comes from another paper. */
export function citedBy(...texts: string[]): CitingSentence[] {
  return texts.map((text, i) => ({
    text,
    own: false,
    citing: { title: `Later paper ${i}`, authors: [`Author${i}, A.`], year: 2020 },
  }));
}

export function request(
  paper: string | Partial<Paper>,
  options: Partial<DraftRequest> & { sentences?: CitingSentence[] } = {},
): DraftRequest {
  const whole = { title: '', authors: TWO, ...(typeof paper === 'string' ? { title: paper } : paper) };
  return {
    evidence: { paper: whole, names: [], sentences: options.sentences ?? [], node: node() },
    manuscript: node(),
    ...options,
  };
}

export function applied(text: string, edit: TextEdit): string {
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

/** A fixture on disk, read afresh at each call of `manuscript`. */
export function project(source: string) {
  const files = fixture(source);
  const { file, offset } = files.cursor;
  return {
    ...files,
    manuscript: () => new Workspace().manuscriptOf(file),
    place: () => new Workspace().cursorAt(file, offset),
    apply(edits: TextEdit[], created?: string) {
      for (const edit of edits.toSorted((a, b) => b.start - a.start)) {
        const name = edit.file.slice(files.folder.length + 1);
        files.write(name, applied(edit.file === created ? '' : files.read(name), edit));
      }
    },
  };
}
