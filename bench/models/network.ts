// A benchmark network as a corpus, without going through a library.
import { join } from 'node:path';
import type { Corpus, PaperText } from '../../model/types';
import { stableId } from '../../server/library/identity';
import type { Paper } from '../../server/paper';
import { readRows } from '../rows';

export interface Edge {
  citing: number;
  cited: number;
  text: string;
  /** A test edge whose sentence is in the library, under another cited paper. */
  twin?: boolean;
}

export interface Network {
  papers: (Paper & PaperText)[];
  edges: Edge[];
  /** From the data set's own ids. */
  numbers: ReadonlyMap<string, number>;
}

export function readEdges(file: string, numbers: Network['numbers']): Edge[] {
  return readRows<Record<'citing' | 'cited' | 'text', string>>(file).map((row) => ({
    ...row,
    citing: numbers.get(row.citing)!,
    cited: numbers.get(row.cited)!,
  }));
}

/** `folder` holds library/. */
export function readNetwork(folder: string): Network {
  const rows = readRows<Paper & { id: string }>(join(folder, 'library/papers.jsonl.gz'));
  const numbers = new Map(rows.map(({ id }, number) => [id, number]));
  const papers = rows.map((paper) => ({ ...paper, id: stableId(paper) }));
  return { papers, numbers, edges: readEdges(join(folder, 'library/contexts.jsonl.gz'), numbers) };
}

export function corpusOf({ papers, edges }: Pick<Network, 'papers' | 'edges'>): Corpus {
  return {
    paperCount: papers.length,
    citing: Int32Array.from(edges, ({ citing }) => citing),
    cited: Int32Array.from(edges, ({ cited }) => cited),
    paper: (number) => papers[number],
    sentence: (edge) => edges[edge].text,
    isDraft: () => false,
  };
}
