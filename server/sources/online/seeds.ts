import type { Home } from '../../home';
import type { Job } from '../../job';
import { readLibrary } from '../../library/read';
import type { Paper } from '../../paper';
import type { Manuscript } from '../../project/manuscript';

/** A reference to look up. */
export interface Seed {
  paper: Paper;
  /** By the author's manuscripts. */
  timesCited: number;
}

const UNPUBLISHED =
  /in prep|submitted|under (review|submission|revision)|unpublished|(personal|private) comm/i;

export const hasIdentifier = ({ doi, arxiv }: Paper): boolean => Boolean(doi || arxiv);

/** A title is sent only when its work is public, and a match can be verified. */
export function maySendTitle(paper: Paper): boolean {
  const secret = paper.type === 'unpublished' || UNPUBLISHED.test(`${paper.venue} ${paper.publisher}`);
  return !secret && Boolean(paper.title && paper.authors.length && paper.year);
}

export function seedsOfManuscript({ entries, citations }: Manuscript): Seed[] {
  const seeds = new Map([...entries.values()].map((entry) => [entry, { paper: entry.paper, timesCited: 0 }]));
  for (const { key } of citations.flatMap(({ keys }) => keys)) {
    const entry = entries.get(key);
    if (entry) seeds.get(entry)!.timesCited++;
  }
  return [...seeds.values()];
}

/** The references in the user's bibliographies, projects and PDFs. Datasets and earlier finds are not grown from. */
export function seedsOfLibrary(home: Home, job: Job): Promise<Seed[]> {
  return readLibrary(
    home,
    (library) => {
      const papers = [...library.papers()];
      const timesCited = new Uint32Array(papers.length);
      const isReference = papers.map(({ sourceIds }) => sourceIds.length > 0);
      for (const { citing, cited } of library.citations()) {
        isReference[cited] = true;
        if (papers[citing].draft) timesCited[cited]++;
      }
      return papers.flatMap((paper) =>
        isReference[paper.row] && !paper.draft ? { paper, timesCited: timesCited[paper.row] } : [],
      );
    },
    job,
    ({ kind }) => kind === 'bibliography' || kind === 'project' || kind === 'pdf',
  );
}
