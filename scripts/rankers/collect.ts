import { loadNetworks } from '../../model/networks';
import { locateHome } from '../../server/home';
import { readLibrary } from '../../server/library/read';
import { PaperCodes } from '../../server/recommend/graph-nodes';
import { holdOut } from '../../server/retrain/held-out';
import { libraryExercises } from '../../server/retrain/library-exercises';
import { type Material, solve, type Solved } from './fit-rankers';
import { type Replay, typeReplay } from './replay-exercises';

const EXERCISES_PER_LIBRARY = 5000;

export async function collectReplays(replays: readonly Replay[]): Promise<Material> {
  const codes = new PaperCodes(await loadNetworks());
  const solved: Solved[] = [];
  const sentences = replays.flatMap((replay) =>
    typeReplay(replay, (exercise) => solved.push({ ...solve(exercise, exercise.situation), codes })),
  );
  return { solved, sentences };
}

/** From the held-out papers of the library in an AUTOCITE_HOME, whose citations no shipped network has seen. */
export async function collectLibrary(home: string): Promise<Material> {
  const codes = new PaperCodes(await loadNetworks());
  const { library, hidden } = await readLibrary(locateHome(home), (contents) => holdOut(contents));
  const solved: Solved[] = [];
  for (const exercise of libraryExercises(library, hidden)) {
    if (solved.push({ ...solve(exercise), codes }) === EXERCISES_PER_LIBRARY) break;
  }
  return { solved, sentences: [] };
}
