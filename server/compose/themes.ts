import type { Advisor, Candidate } from '../recommend/advisor';
import { bestBy } from './counting';
import { termsOfTitle } from './wording/title-terms';

const LARGEST_GROUP = 5;
/** Below this mean likeness, two groups are on different subjects. */
const SAME_THEME = 0.35;

/** Average-link clustering. Papers that are like no other share a last paragraph. */
export function groupByTheme(
  papers: readonly Candidate[],
  advisor: Pick<Advisor, 'likeness'>,
): { members: Candidate[]; alike: boolean }[] {
  const likeness = papers.map((a) => papers.map((b) => advisor.likeness(a, b)));
  const mean = (one: number[], other: number[]): number =>
    one.reduce((sum, a) => sum + other.reduce((row, b) => row + likeness[a][b], 0), 0) /
    (one.length * other.length);
  let groups = papers.map((_, i) => [i]);
  for (;;) {
    const pairs = groups.flatMap((one, i) =>
      groups.slice(i + 1).map((other) => ({ one, other, alike: mean(one, other) })),
    );
    const joinable = pairs.filter(
      ({ one, other, alike }) => alike > SAME_THEME && one.length + other.length <= LARGEST_GROUP,
    );
    const closest = bestBy(joinable, ({ alike }) => alike);
    if (!closest) break;
    groups = groups
      .filter((group) => group !== closest.other)
      .map((group) => (group === closest.one ? [...group, ...closest.other] : group));
  }
  const loners = groups.filter(({ length }) => length === 1).flat();
  const rest = Array.from({ length: Math.ceil(loners.length / LARGEST_GROUP) }, (_, i) =>
    loners.slice(i * LARGEST_GROUP, (i + 1) * LARGEST_GROUP),
  );
  return [...groups.filter(({ length }) => length > 1), ...rest].map((group) => ({
    members: group.map((i) => papers[i]),
    alike: !rest.includes(group),
  }));
}

/** The term that most of the titles have, with the papers that have it; undefined when no two share one. */
export function themeOf(papers: readonly Candidate[]): { text: string; papers: Candidate[] } | undefined {
  const terms = papers.map(({ paper }) => termsOfTitle(paper.title));
  const themes = terms.flatMap((own) =>
    [...own].map((text) => ({ text, papers: papers.filter((_, i) => terms[i].has(text)) })),
  );
  const shared = themes.filter((theme) => theme.papers.length >= Math.max(2, papers.length / 2));
  return bestBy(shared, (theme) => 100 * theme.papers.length + theme.text.length);
}
