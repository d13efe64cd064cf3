import type { Networks } from '../../model/types';
import type { Advisor, Candidate } from '../recommend/advisor';
import type { Draft } from './draft';
import { draftSentences } from './sentences';

export interface CitingDraft {
  draft: Draft;
  /** The ids of the candidates that its CITE stands for. */
  ids: string[];
}

/** Short paragraphs, one a theme, that cite each paper once. */
export function draftRelatedWork(
  papers: readonly Candidate[],
  advisor: Pick<Advisor, 'node' | 'evidence' | 'likeness'>,
  networks?: Networks,
): CitingDraft[][] {
  return [
    papers.map((paper) => ({
      draft: draftSentences({ evidence: advisor.evidence(paper), manuscript: advisor.node, networks })[0],
      ids: [paper.id],
    })),
  ];
}
