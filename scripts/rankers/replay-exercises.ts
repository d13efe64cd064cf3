// The replay benchmark's manuscripts, typed into a workspace as the benchmark types them into the server.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { memoryFileSystem } from '../../server/project/file-system';
import { Workspace } from '../../server/project/workspace';
import { LibraryIndex } from '../../server/recommend/index/library-index';
import { draftOf, questionAt, slotsOfKeys } from '../../server/recommend/manuscript-draft';
import { draw, type Exercise, missedExercise } from '../../server/retrain/exercise';

export interface Replay {
  file: string;
  name: string;
  source: string;
  preamble: string;
  bib: string;
  steps: { text: string; keys: string[] }[];
}

/** `clauseEnd` and `midClause` are places where the author cited nothing. */
export type Situation =
  'first' | 'next' | 'revision' | 'missed' | 'beforeCommand' | 'clauseEnd' | 'midClause';

export interface ReplayExercise extends Exercise {
  situation: Situation;
}

const TEX = '/replay/main.tex';
const MOST_STEPS = 300;
const library = LibraryIndex.empty();

export function readReplays(folder: string): Replay[] {
  return readdirSync(folder)
    .sort()
    .map((file) => ({ file, ...JSON.parse(gunzipSync(readFileSync(join(folder, file))).toString()) }));
}

/** A drawn place in a step's text where the pattern ends, well before the step's cite command. */
function drawnOffset(text: string, pattern: RegExp): number | undefined {
  const ends = [...text.slice(0, -30).matchAll(pattern)].map((match) => match.index + match[0].length);
  return ends[Math.floor(draw(text) * ends.length)];
}

/** Calls `take` with each exercise while its manuscript is current, and returns the finished manuscript's sentences. */
export function typeReplay(
  { name, preamble, bib, steps }: Replay,
  take: (exercise: ReplayExercise) => void,
): { text: string; cites: boolean }[] {
  const workspace = new Workspace({
    fileSystem: memoryFileSystem({ [TEX]: preamble, '/replay/refs.bib': bib }),
  });
  const ask = (situation: Situation, text: string, offset: number, keys: string[]): void => {
    workspace.setText(TEX, text);
    const [manuscript, cursor] = [workspace.manuscriptOf(TEX), workspace.cursorAt(TEX, offset)];
    if (!cursor.cite && !cursor.inProse) return;
    const draft = draftOf(manuscript, library);
    const question = questionAt(manuscript, draft, cursor);
    take({
      kind: 'manuscript',
      situation,
      question,
      scope: { accepts: () => true },
      answers: slotsOfKeys(manuscript, draft.catalogue, keys),
    });
  };
  let text = preamble;
  steps.slice(0, MOST_STEPS).forEach(({ text: typed, keys }, step) => {
    const askAt = (situation: Situation, offset: number | undefined, answers: string[]): void => {
      if (offset !== undefined) ask(situation, text + typed.slice(0, offset), text.length + offset, answers);
    };
    if (step % 2) askAt('clauseEnd', drawnOffset(typed, /\p{L}{2}(?=[,.;:]\s)/gu), []);
    else askAt('midClause', drawnOffset(typed, /\p{L}{2}(?= \p{L})/gu), []);
    if (step % 2) askAt('beforeCommand', typed.search(/[\s~]*\\\w+\*?\s*(\[[^\]]*\]\s*)*\{$/) >>> 0, keys);
    text += typed;
    ask('first', `${text}}`, text.length, keys);
    // Most often after one key, as the benchmark asks, but also after more.
    const known = draw(name, step) < 0.7 ? 1 : Math.ceil(keys.length / 2);
    const opening = `${text}${keys.slice(0, known).join(',')},`;
    if (keys.length > 1) ask('next', `${opening}}`, opening.length, keys.slice(known));
    if (step % 4 === 0) {
      const rest = steps
        .slice(step + 1, step + 2 + 10 * draw(name, step))
        .map((later) => `${later.text}${later.keys.join(',')}}`);
      ask('revision', `${text}}${rest.join('')}`, text.length, keys);
    }
    text += `${keys.join(',')}}`;
    if (step % 25 === 24) {
      workspace.setText(TEX, text);
      take({ ...missedExercise(draftOf(workspace.manuscriptOf(TEX), library), step), situation: 'missed' });
    }
  });
  workspace.setText(TEX, text);
  return workspace.sentencesOf(TEX);
}

/** Two folds of about equal size. One owner's or one group's manuscripts, by the projects' INDEX.tsv, stay together. */
export function twoFolds(replays: readonly Replay[], index: string): [Replay[], Replay[]] {
  const rows = index
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
  const groups = new Map<string, Replay[]>();
  for (const replay of replays) {
    const owner = replay.source.split('/')[0];
    const named = rows.find((row) => row[1]?.split('/')[0] === owner && row[4] !== '-')?.[4] ?? owner;
    // A publisher's books share conventions, whatever their subject.
    const group = owner === 'langsci' || replay.name.startsWith('arxiv') ? replay.name.split('__')[0] : named;
    groups.set(group, [...(groups.get(group) ?? []), replay]);
  }
  const folds: [Replay[], Replay[]] = [[], []];
  for (const group of [...groups.values()].sort((a, b) => b.length - a.length))
    folds[Number(folds[1].length < folds[0].length)].push(...group);
  return folds;
}
