import { isIgnored } from '../../project/ignore';
import type { Manuscript } from '../../project/manuscript';
import type { Workspace } from '../../project/workspace';
import type { Recommender } from '../../recommend/recommender';
import { citedPapers } from './cited-papers';
import type { Finding } from './finding';
import { placeholders } from './placeholders';
import { undefinedKeys } from './undefined-keys';

/** Every check but the search for missing citations. Without a recommender, the library is not consulted. */
export function check(workspace: Workspace, manuscript: Manuscript, recommender?: Recommender): Finding[] {
  const advisor = recommender?.status.papers ? recommender.advise(manuscript) : undefined;
  return [
    ...manuscript.problems,
    ...undefinedKeys(manuscript),
    ...placeholders(workspace, manuscript),
    ...citedPapers(manuscript, (key) => advisor?.byKey(key)?.paper),
  ].filter(({ file, start }) => !isIgnored(workspace.textOf(file) ?? '', start));
}
