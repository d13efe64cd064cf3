// Trains both networks on the library and the workspace, refits the second ranker, and lets the result serve only
// if it does no worse on citations that neither model was trained on.
import { join } from 'node:path';
import { getBackend } from '@tensorflow/tfjs-core';
import { loadNetworks } from '../../model/networks';
import { type BackendName, startBackend } from '../../model/runtime/backend';
import { mean } from '../../model/text/vectors';
import { trainNetworks } from '../../model/training/train';
import type { Home } from '../home';
import type { Job } from '../job';
import { samePaper } from '../library/identity';
import { readLibrary } from '../library/read';
import type { LibraryPaper } from '../library/records';
import type { Manuscript } from '../project/manuscript';
import { PaperCodes } from '../recommend/paper-codes';
import { draftOf } from '../recommend/manuscript-draft';
import { measure } from '../recommend/measure';
import {
  adoptModel,
  explainStorage,
  loadModel,
  NETWORKS_FILE,
  readRankers,
  removeModel,
  newModelFolder,
  retrainedName,
} from '../recommend/stored-model';
import { reciprocalRank, within } from './exam';
import { draw, inTurns } from './exercise';
import { holdOut } from './held-out';
import { libraryExercises } from './library-exercises';
import { fitSecond, secondExample } from './second-ranker';
import { corpusWith, manuscriptExercises } from './workspace-data';

export interface RetrainOptions {
  minutes: number;
  manuscripts: readonly Manuscript[];
}

export interface Outcome {
  outcome: 'adopted' | 'kept' | 'too-little-data';
  /** Mean reciprocal rank at ten on the held-out citations. */
  before?: number;
  after?: number;
  /** How many held-out citations there were. */
  citations: number;
}

const FEWEST_SENTENCES = 150;
const FEWEST_HELD_OUT = 30;
const MOST_HELD_OUT = 1500;
/** With fewer examples the second ranker would learn their noise, so it stays as shipped. */
const FEWEST_RANKER_EXAMPLES = 600;
/** Of the time budget. The networks get what is left. */
const SHARE = { exam: 0.07, ranker: 0.16 };

export async function retrain(
  home: Home,
  { minutes, manuscripts }: RetrainOptions,
  job: Job,
): Promise<Outcome> {
  const { signal } = job;
  const [started, budget] = [performance.now(), 60 * minutes];
  const elapsed = (): number => (performance.now() - started) / 1000;
  let reported = -Infinity;
  const progress = (task: string, loss?: number): void => {
    if (elapsed() - reported < 0.25) return;
    reported = elapsed();
    job.report({
      type: 'progress',
      task,
      done: Math.min(elapsed(), budget),
      total: budget,
      secondsLeft: Math.max(0, budget - elapsed()),
      loss,
    });
  };

  const isOpen = (paper: LibraryPaper): boolean =>
    manuscripts.some((open) => paper.root === open.root || samePaper(paper, open.paper));
  const { library, hidden } = await readLibrary(
    home,
    (contents) => holdOut(contents, { replaced: isOpen, progress: () => progress('Reading the library') }),
    job,
  );
  const drafts = manuscripts.map((manuscript) => draftOf(manuscript, library));
  const corpus = corpusWith(library, drafts);
  const forRanker = hidden.filter(
    ([{ citing }]) => hidden.length >= 60 && draw(library.paper(citing).title) < 2 / 3,
  );
  const forExam = hidden.filter((paper) => !forRanker.includes(paper));
  const exam = [];
  for (const exercise of inTurns([
    libraryExercises(library, forExam),
    inTurns(drafts.map(manuscriptExercises)),
  ])) {
    if (exam.push(exercise) === MOST_HELD_OUT) break;
  }
  if (corpus.cited.length < FEWEST_SENTENCES || exam.length < FEWEST_HELD_OUT)
    return { outcome: 'too-little-data', citations: exam.length };

  // The caller's backend is for training. Ranking reads its results at once, which only the CPU allows.
  const trainingBackend = getBackend() as BackendName;
  await startBackend('wasm');
  const current = await loadModel(home);
  const testing = { signal, onProgress: () => progress('Testing on held-out citations') };
  const examStarted = elapsed();
  const before = await within(
    exam,
    { ...testing, seconds: SHARE.exam * budget, atLeast: FEWEST_HELD_OUT },
    (exercise) => reciprocalRank(exercise, current),
  );
  const reserved = elapsed() - examStarted + (forRanker.length ? SHARE.ranker * budget : 0);

  const name = newModelFolder(home);
  const networksFile = join(home.models, name, NETWORKS_FILE);
  try {
    await startBackend(trainingBackend);
    const seconds = Math.max(budget / 4, budget - elapsed() - reserved);
    await trainNetworks(corpus, {
      to: networksFile,
      seconds,
      signal,
      onProgress: ({ loss }) => progress('Training the networks', loss),
    });
    signal.throwIfAborted();
    await startBackend('wasm');
    const candidate = { rankers: readRankers(), codes: new PaperCodes(await loadNetworks(networksFile)) };
    const { first, second } = candidate.rankers;
    const fitting = {
      signal,
      seconds: 0.9 * SHARE.ranker * budget,
      onProgress: () => progress('Fitting the ranker'),
    };
    const found = await within(
      libraryExercises(library, forRanker),
      fitting,
      ({ question, scope, answers }) =>
        secondExample(measure(question, first.weights.inputs, scope), answers, first, candidate.codes),
    );
    const examples = found.flatMap((example) => example ?? []);
    if (examples.length >= FEWEST_RANKER_EXAMPLES)
      candidate.rankers.second = await fitSecond(second, examples, {
        epochs: 5,
        learningRate: 2e-3,
        decay: 1e-3,
        signal,
      });
    const after = await within(exam.slice(0, before.length), { ...testing, seconds: Infinity }, (exercise) =>
      reciprocalRank(exercise, candidate),
    );
    const adopted = mean(after) >= mean(before);
    if (adopted) await adoptModel(home, name, candidate.rankers);
    return {
      outcome: adopted ? 'adopted' : 'kept',
      before: mean(before),
      after: mean(after),
      citations: before.length,
    };
  } catch (error) {
    throw explainStorage(home, error);
  } finally {
    if (retrainedName(home) !== name) removeModel(home, name);
  }
}

export function describeOutcome({ outcome, before = 0, after = 0, citations }: Outcome): string {
  if (outcome === 'too-little-data') {
    return `There is too little to retrain on: it takes about ${FEWEST_SENTENCES + FEWEST_HELD_OUT + 20} citing sentences in your manuscripts, or some 30 citing papers in the library. Add earlier LaTeX projects or PDFs to the library, or fetch related papers online.`;
  }
  const figures = `${before.toFixed(3)} before and ${after.toFixed(3)} after (mean reciprocal rank on ${citations} held-out citations)`;
  return outcome === 'adopted'
    ? `The retrained model is now in use. The ranking scored ${figures}.`
    : `The current model stays, since retraining did not improve on it: ${figures}.`;
}
