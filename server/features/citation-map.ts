import { bestBy } from '../compose/counting';
import type { CitationMap } from '../protocol';
import type { Advisor, Candidate, MissedWork } from '../recommend/advisor';
import { citedKeys } from './keys';
import { missedWork } from './missed-work';
import { type Session, viewOf } from './session';

export const MANUSCRIPT_ID = 'manuscript';
/** More than this cannot be told apart on a screen. */
const MOST_REFERENCES = 150;
const SUGGESTIONS_OF_A_KIND = 10;
const MOST_LEADS = 3;

export interface Neighbourhood {
  references: Candidate[];
  suggestions: MissedWork[];
  edges: CitationMap['edges'];
}

/** Joins each paper without a link to the reference nearest in subject, so that a bare .bib has clusters too. */
function likenesses(
  advisor: Advisor,
  references: Candidate[],
  papers: Candidate[],
  edges: Neighbourhood['edges'],
): Neighbourhood['edges'] {
  const placed = new Set(edges.flatMap(({ from, to }) => (from === MANUSCRIPT_ID ? [] : [from, to])));
  return papers.flatMap((paper) => {
    if (placed.has(paper.id)) return [];
    const nearest = bestBy(
      references.filter((other) => other !== paper),
      (other) => advisor.likeness(paper, other),
    );
    if (!nearest) return [];
    placed.add(nearest.id);
    return [{ from: nearest.id, to: paper.id, kind: 'alike' as const }];
  });
}

/** The manuscript's references, the papers suggested around them, and the links among all these. */
export function citationMap(session: Session, file: string): Neighbourhood {
  const { manuscript, advisor } = viewOf(session, file);
  const { inBibliography, notInBibliography } = missedWork(session, { file, offset: 0 }, 'manuscript');
  const suggestions = [inBibliography, notInBibliography].flatMap((papers) =>
    papers.slice(0, SUGGESTIONS_OF_A_KIND),
  );
  const leads = suggestions.flatMap(({ id, via }) => via.slice(0, MOST_LEADS).map((key) => ({ key, id })));
  // A long thesis keeps the references that lead somewhere, then those that it cites most.
  const weights = new Map(leads.map(({ key }) => [key, Infinity]));
  for (const { key } of citedKeys(manuscript)) weights.set(key, (weights.get(key) ?? 0) + 1);
  const ranked = [...weights].sort((a, b) => b[1] - a[1] || 0).flatMap(([key]) => advisor.byKey(key) ?? []);
  const references = [...new Map(ranked.map((paper) => [paper.id, paper])).values()].slice(
    0,
    MOST_REFERENCES,
  );
  const papers = [...references, ...suggestions];
  const edges: CitationMap['edges'] = [
    ...references.map(({ id }) => ({ from: MANUSCRIPT_ID, to: id, kind: 'cites' as const })),
    ...leads.map(({ key, id }) => ({ from: advisor.byKey(key)!.id, to: id, kind: 'leads-to' as const })),
  ];
  const joined = new Set(edges.flatMap(({ from, to }) => [`${from} ${to}`, `${to} ${from}`]));
  const links = advisor
    .links(papers)
    .map(({ from, to, kind }) => ({ from: papers[from].id, to: papers[to].id, kind }));
  edges.push(...links.filter(({ from, to }) => !joined.has(`${from} ${to}`)));
  return { references, suggestions, edges: [...edges, ...likenesses(advisor, references, papers, edges)] };
}
