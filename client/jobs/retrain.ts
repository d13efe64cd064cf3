import { existsSync } from 'node:fs';
import { commands, window, workspace } from 'vscode';
import { inert } from '../../server/wording';
import type { TrainingState } from '../pages/messages';
import type { Services } from '../services';
import type { Panel } from '../views/panel';
import { agrees } from '../trust';
import { announce, encodingOption, progressText, runJob, type ProgressEvent } from './run-job';

interface Retrained {
  outcome: 'adopted' | 'kept' | 'too-little-data';
  before?: number;
  after?: number;
}

const WAYS_TO_MORE_DATA = [
  { title: 'Add to Library', command: 'autocite.addToLibrary' },
  { title: 'Find Papers Online', command: 'autocite.findOnline' },
];

const CURVE_POINTS = 100;

/** A long run reports thousands of noisy losses. */
function averaged(losses: number[]): number[] {
  const size = Math.ceil(losses.length / CURVE_POINTS);
  return Array.from({ length: size && Math.ceil(losses.length / size) }, (_, point) => {
    const run = losses.slice(point * size, (point + 1) * size);
    return run.reduce((sum, loss) => sum + loss) / run.length;
  });
}

export async function retrain(services: Services, panel: Panel<'training'>): Promise<void> {
  const settings = workspace.getConfiguration('autocite.retrain');
  const { roots } = await services.server.run('autocite.status', undefined);
  const folders = workspace.workspaceFolders?.map(({ uri }) => uri.fsPath) ?? [];
  const losses: number[] = [];
  const onProgress = (event: ProgressEvent): void => {
    const first = event.loss !== undefined && losses.push(event.loss) === 1;
    const state = { losses: averaged(losses), message: progressText(event) };
    if (first) panel.show(state, true);
    else panel.update(state);
  };

  let ending: Omit<TrainingState, 'losses'> = { message: 'Stopped. The model is unchanged.' };
  try {
    const result = await runJob<Retrained>(services, {
      title: 'Retraining',
      command: [
        'train',
        `--minutes=${settings.get('minutes')}`,
        `--backend=${settings.get('backend')}`,
        encodingOption(),
      ],
      // A document stays open for a while after its file has been deleted or moved.
      paths: [...roots, ...folders].filter((path) => existsSync(path)),
      onProgress,
    });
    if (!result) return;
    const { outcome, before, after } = result.data;
    const measured = before !== undefined && after !== undefined;
    ending = {
      message: result.message,
      figures: measured ? { before, after, adopted: outcome === 'adopted' } : undefined,
    };
    if (outcome !== 'too-little-data') return announce(services, result);
    void window
      .showInformationMessage(inert(result.message), ...WAYS_TO_MORE_DATA)
      .then((way) => way && commands.executeCommand(way.command));
  } finally {
    if (losses.length) panel.update({ losses: averaged(losses), ...ending });
  }
}

export async function resetModel(services: Services): Promise<void> {
  const { model } = await services.server.run('autocite.status', undefined);
  const detail = 'The retrained model is deleted. Your library stays.';
  const agreed = model === 'shipped' || (await agrees('Return to the shipped model?', detail, 'Reset'));
  if (agreed)
    announce(
      services,
      await runJob(services, { title: 'Resetting the model', command: ['train', '--reset'] }),
    );
}
