// Paragraphs about several papers: one a theme, opened by a grouped citation where the papers share a term.
import { CITE } from '../../model/text/markers';
import type { Networks } from '../../model/types';
import type { Advisor, Candidate } from '../recommend/advisor';
import { bestBy } from './counting';
import type { Draft } from './draft';
import { capitalise } from './english/casing';
import { draftSentences } from './sentences';
import { groupByTheme, themeOf } from './themes';

export interface CitingDraft {
  draft: Draft;
  /** The ids of the candidates that its CITE stands for. */
  ids: string[];
}

type Sources = Pick<Advisor, 'node' | 'evidence' | 'likeness'>;

const THEME_OPENINGS = [
  (theme: string) => `several works address ${theme} ${CITE}.`,
  (theme: string) => `another line of work concerns ${theme} ${CITE}.`,
  (theme: string) => `there is also work on ${theme} ${CITE}.`,
];
/** These claim only that the papers are related, or which came later. */
const LINKS = ['In related work, ', 'In the same area, '];

function themeSentence(papers: readonly Candidate[], theme: string, position: number): CitingDraft {
  const opening = THEME_OPENINGS[position && 1 + ((position - 1) % (THEME_OPENINGS.length - 1))];
  const grounds = papers.map(({ paper }) => ({ source: 'Title', text: paper.title }));
  const draft: Draft = {
    text: capitalise(opening(theme)),
    typed: '',
    textual: false,
    kind: 'frame',
    origin: 'from the titles',
    grounds,
    ghost: false,
  };
  return { draft, ids: papers.map(({ id }) => id) };
}

/** `years` have passed since the paper before. */
function linked({ draft, ids }: CitingDraft, count: number, years: number): CitingDraft {
  const link = years > 1 && count % 2 === 0 ? 'Later, ' : LINKS[count % LINKS.length];
  return { ids, draft: draft.text.startsWith(CITE) ? { ...draft, text: link + draft.text } : draft };
}

function sentencesAbout(
  papers: readonly Candidate[],
  advisor: Sources,
  said: string[],
  networks?: Networks,
): CitingDraft[] {
  const openingOf = (text: string): string => text.split(' ', 2).join(' ').replace(/s$/, '');
  return papers.map((paper) => {
    const drafts = draftSentences({
      evidence: advisor.evidence(paper),
      manuscript: advisor.node,
      before: said.at(-1),
      networks,
    });
    const lately = said.slice(-3).map(openingOf);
    const fresh = bestBy(drafts, ({ kind, text }) =>
      kind === 'reuse' || text.startsWith('Previous work') ? -2 : -Number(lately.includes(openingOf(text))),
    )!;
    said.push(fresh.text);
    return { draft: fresh, ids: [paper.id] };
  });
}

/** Short paragraphs, one a theme, with the papers of each in order of time. */
export function draftRelatedWork(
  papers: readonly Candidate[],
  advisor: Sources,
  networks?: Networks,
): CitingDraft[][] {
  const said: string[] = [];
  let [themes, links] = [0, 0];
  return groupByTheme([...new Map(papers.map((paper) => [paper.id, paper])).values()], advisor).map(
    ({ members, alike }) => {
      const ordered = members.toSorted((a, b) => (a.paper.year ?? 0) - (b.paper.year ?? 0));
      const sentences = sentencesAbout(ordered, advisor, said, networks);
      const theme = themeOf(ordered);
      // A paper that the opening cites needs no stub.
      const covered = ({ draft, ids }: CitingDraft): boolean =>
        draft.kind === 'stub' && !!theme?.papers.some(({ id }) => id === ids[0]);
      const kept = sentences.filter((sentence) => !covered(sentence));
      const yearOf = ({ ids }: CitingDraft): number =>
        ordered.find(({ id }) => id === ids[0])!.paper.year ?? NaN;
      const flowing = kept.map((sentence, i) =>
        i % 2 && alike ? linked(sentence, links++, yearOf(sentence) - yearOf(kept[i - 1])) : sentence,
      );
      return theme ? [themeSentence(theme.papers, theme.text, themes++), ...flowing] : flowing;
    },
  );
}
