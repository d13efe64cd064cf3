// What can truly be said of a work from its title and type alone.
import type { Paper } from '../../paper';
import type { Contribution, Statement } from '../contribution';
import { forType } from './entry-types';
import { isGuess } from './guesses';
import { withKind } from './names';
import { partsOf, sizeOf, type Part } from './parts';
import { hasRoughEdges } from './rough-edges';
import { readPart } from './shapes';
import { DOUBT, readSubtitled } from './subtitles';

const ROUGH_DOUBT = 0.7;

function read(parts: readonly Part[]): (Statement & { doubt?: number })[] {
  if (parts.length > 1) return readSubtitled(parts);
  return parts.length && sizeOf(parts[0]) > 1 ? readPart(parts[0]) : [];
}

/** `prose` is whatever else was written about the paper; it tells names from ordinary words. */
export function fromTitle(paper: Paper, prose: string): Contribution[] {
  if (paper.type?.endsWith('proceedings') && paper.type !== 'inproceedings') return [];
  const grounds = [{ source: 'Title', text: paper.title }];
  const parts = partsOf(paper.title, prose);
  const guessed = parts.flatMap((part) => part.guessed);
  // With no prose to check against, a guess or a mere subtitle is not enough.
  const isUnchecked = (statement: Statement & { doubt?: number }): boolean =>
    !prose &&
    ((statement.doubt === DOUBT.subtitle && statement.shape !== 'thing') ||
      isGuess(statement, paper.title) ||
      guessed.some((words) => `${statement.text} ${statement.task} ${statement.setting}`.includes(words)));
  const contributions = read(parts).flatMap((statement) =>
    forType(withKind(statement, paper.title, prose), paper).map((fitted) => {
      const rough = hasRoughEdges(fitted) || isUnchecked(fitted);
      return { ...fitted, rough, doubt: (statement.doubt ?? 0) + (rough ? ROUGH_DOUBT : 0), grounds };
    }),
  );
  const sound = contributions.filter(({ rough }) => !rough);
  return sound.length ? sound : contributions;
}
