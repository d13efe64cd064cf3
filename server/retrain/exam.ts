import { setImmediate } from 'node:timers/promises';
import { type Model, rank } from '../recommend/ranking';
import { type Exercise, putAway } from './exercise';

/** Works through exercises until they, or the seconds, run out. The first `atLeast` are done whatever the time. */
export async function within<T>(
  exercises: Iterable<Exercise>,
  {
    seconds,
    atLeast = 0,
    signal,
    onProgress,
  }: { seconds: number; atLeast?: number; signal: AbortSignal; onProgress(): void },
  work: (exercise: Exercise) => T,
): Promise<T[]> {
  const deadline = performance.now() + 1000 * seconds;
  const results: T[] = [];
  for (const exercise of exercises) {
    if (performance.now() > deadline && results.length >= atLeast) break;
    results.push(work(exercise));
    putAway(exercise);
    await setImmediate();
    signal.throwIfAborted();
    onProgress();
  }
  return results;
}

/** One over the place of the first right paper among the first ten; zero when there is none. */
export function reciprocalRank({ question, scope, answers }: Exercise, model: Model): number {
  const position = rank(question, model, scope)
    .ranked.slice(0, 10)
    .findIndex(({ slot }) => answers.includes(slot));
  return position < 0 ? 0 : 1 / (position + 1);
}
