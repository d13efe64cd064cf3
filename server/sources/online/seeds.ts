import type { Home } from '../../home';
import type { Job } from '../../job';
import { isConfidential, markedPaper } from '../../library/confidential';
import { readLibrary } from '../../library/read';
import type { Paper } from '../../paper';
import type { Manuscript } from '../../project/manuscript';

/** A reference to look up. */
export interface Seed {
  paper: Paper;
  /** By the author's manuscripts. */
  timesCited: number;
}

export const hasIdentifier = ({ doi, arxiv }: Paper): boolean => Boolean(doi || arxiv);

/** A title is sent only when its work is public, and a match can be verified. */
export function maySendTitle(paper: Paper): boolean {
  return !isConfidential(paper) && Boolean(paper.title && paper.authors.length && paper.year);
}

export function seedsOfManuscript({ entries, citations }: Manuscript): Seed[] {
  const seeds = new Map(
    [...entries.values()].map((entry) => [entry, { paper: markedPaper(entry), timesCited: 0 }]),
  );
  for (const { key } of citations.flatMap(({ keys }) => keys)) {
    const entry = entries.get(key);
    if (entry) seeds.get(entry)!.timesCited++;
  }
  return [...seeds.values()];
}

/** The references in the user's bibliographies, projects and PDFs, most cited first. Datasets and earlier finds are left out. */
export function seedsOfLibrary(home: Home, job: Job): Promise<Seed[]> {
  return readLibrary(
    home,
    (library) => {
      const papers = [...library.papers()];
      const [byDrafts, byAll] = [new Uint32Array(papers.length), new Uint32Array(papers.length)];
      for (const { citing, cited } of library.citations()) {
        byAll[cited]++;
        if (papers[citing].draft) byDrafts[cited]++;
      }
      return papers
        .filter(({ row, draft, sourceIds }) => !draft && (sourceIds.length > 0 || byAll[row] > 0))
        .sort((a, b) => byAll[b.row] - byAll[a.row])
        .map((paper) => ({ paper, timesCited: byDrafts[paper.row] }));
    },
    job,
    ({ kind }) => kind === 'bibliography' || kind === 'project' || kind === 'pdf',
  );
}
