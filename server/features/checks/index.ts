import { isIgnored } from '../../project/ignore';
import type { Manuscript } from '../../project/manuscript';
import type { Workspace } from '../../project/workspace';
import type { Advisor } from '../../recommend/advisor';
import { citedPapers } from './cited-papers';
import type { Finding } from './finding';
import { placeholders } from './placeholders';
import { undefinedKeys } from './undefined-keys';

/** Every check but the search for missing citations. Without an advisor, the library is not consulted. */
export function check(workspace: Workspace, manuscript: Manuscript, advisor?: Advisor): Finding[] {
  return [
    ...manuscript.problems,
    ...undefinedKeys(manuscript),
    ...placeholders(workspace, manuscript),
    ...citedPapers(manuscript, (key) => advisor?.byKey(key)?.paper),
  ].filter(({ file, start }) => !isIgnored(workspace.textOf(file) ?? '', start));
}
