import { loadNetworks } from '../../model/networks';
import { locateHome } from '../../server/home';
import { readLibrary } from '../../server/library/read';
import type { LibraryContents } from '../../server/library/records';
import { PaperCodes } from '../../server/recommend/paper-codes';
import { holdOut, type Split } from '../../server/retrain/held-out';
import { libraryExercises } from '../../server/retrain/library-exercises';
import { type Material, solve, type Solved } from './fit-rankers';
import { type Replay, typeReplay } from './replay-exercises';

/** One exercise in nine asks for missed work, and a ranker that has seen so few does poorly in another library. */
const QUOTAS = {
  heldOut: { placed: 3600, missed: 1500 },
  newest: { placed: 9000, missed: 1500 },
};

export async function collectReplays(replays: readonly Replay[]): Promise<Material> {
  const codes = new PaperCodes(await loadNetworks());
  const solved: Solved[] = [];
  const sentences = replays.flatMap((replay) =>
    typeReplay(replay, (exercise) => solved.push({ ...solve(exercise, exercise.situation), codes })),
  );
  return { solved, sentences };
}

async function collect(
  home: string,
  split: (contents: LibraryContents) => Split,
  codes?: PaperCodes,
): Promise<Material> {
  const { library, hidden } = await readLibrary(locateHome(home), split);
  const solved: Solved[] = [];
  const left = { ...QUOTAS[codes ? 'heldOut' : 'newest'] };
  for (const exercise of libraryExercises(library, hidden))
    if (left[exercise.question.place ? 'placed' : 'missed']-- > 0) solved.push({ ...solve(exercise), codes });
  return { solved, sentences: [] };
}

/** From the held-out papers of the library in an AUTOCITE_HOME, whose citations no shipped network has seen. */
export async function collectHeldOut(home: string): Promise<Material> {
  return collect(home, holdOut, new PaperCodes(await loadNetworks()));
}

/**
 * From the papers of a year and later, against the library as it was before. That is where an author stands, and it
 * teaches how much recent work counts. The networks have seen these citations, so only the first ranker learns here.
 */
export function collectNewest(home: string, year: number): Promise<Material> {
  return collect(home, (contents) => holdOut(contents, { held: (paper) => (paper.year ?? 0) >= year }));
}
