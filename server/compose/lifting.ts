import { readWords } from '../recommend/index/words';

/** This many words of one source, in its order, are its wording and not ours. */
const LIFTED = 9;
/** A shorter source is lifted only whole, and one shorter than this is too plain to be anybody's. */
const SHORTEST = 6;
/** Words that may be swapped, dropped or added between two shared ones without breaking the run. */
const GAP = 2;

function stems(text: string): number[] {
  return readWords(text).flatMap(({ kind, term }) => (kind === 'content' || kind === 'stop' ? term : []));
}

function longestRun(draft: readonly number[], source: readonly number[]): number {
  const runs: { i: number; j: number; length: number }[] = [];
  draft.forEach((word, i) => {
    for (let j = source.indexOf(word); j >= 0; j = source.indexOf(word, j + 1)) {
      const earlier = runs.filter(
        (run) => run.i < i && run.j < j && i - run.i <= GAP + 1 && j - run.j <= GAP + 1,
      );
      runs.push({ i, j, length: 1 + Math.max(0, ...earlier.map(({ length }) => length)) });
    }
  });
  return Math.max(0, ...runs.map(({ length }) => length));
}

/** Returns a test of whether a text repeats the wording of one of the sources, even with words swapped. */
export function liftsFrom(sources: readonly string[]): (text: string) => boolean {
  const wordings = sources.map(stems);
  return (text) => {
    const draft = stems(text);
    return wordings.some(
      (source) => longestRun(draft, source) >= Math.max(SHORTEST, Math.min(LIFTED, source.length)),
    );
  };
}
