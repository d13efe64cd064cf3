import { UserError } from '../errors';
import { parseIdentifier } from '../library/identifiers';
import { type Choice, replacementBy } from './choices';
import { keyAt } from './keys';
import type { Point, Session } from './session';

/** Looks up the DOI or arXiv id that is typed as the key at a point. Nothing else leaves the machine. */
export async function fetchEntry({ workspace }: Session, point: Point): Promise<Choice> {
  const identifier = parseIdentifier(keyAt(workspace.manuscriptOf(point.file), point)?.key ?? '');
  if (!identifier) throw new UserError('The key here is not a DOI or an arXiv id.');
  const { fetchPaper } = await import('../sources/fetch-paper');
  return replacementBy(await fetchPaper(identifier), workspace.manuscriptOf(point.file));
}
