import { constants, getPriority, setPriority } from 'node:os';
import type { Command } from 'commander';
import { locateHome } from '../../home';
import type { BackendRequest } from '../../sources/gpu/choose';
import { backendOption, positiveNumber } from '../arguments';
import { encode } from '../reindex';
import { eventsOption, runJob } from '../run-job';

interface Options {
  backend: BackendRequest;
  minutes: number;
  reset?: boolean;
  encoding?: string;
  events?: boolean;
}

export function registerTrain(program: Command): void {
  program
    .command('train')
    .summary('retrain on the library')
    .description(
      'Retrains both networks and the ranker on the library and the manuscripts named. The new model is used only if it is no worse on held-out citations.',
    )
    .argument(
      '[PATH...]',
      'manuscripts, or folders of them, to learn from without adding them to the library',
    )
    .addOption(backendOption)
    .option('--minutes <count>', 'the time budget; a small library needs less', positiveNumber, 10)
    .option('--reset', 'return to the shipped model')
    .option('--encoding <name>', 'of the LaTeX and .bib files (default: utf-8)')
    .addOption(eventsOption)
    .action((paths: string[], options: Options) =>
      runJob(options, async (job) => {
        const home = locateHome();
        if (options.reset) {
          const { resetModel } = await import('../../recommend/stored-model');
          if (!resetModel(home))
            return job.report({ type: 'result', message: 'The shipped model was in use already.' });
          job.report({ type: 'result', message: 'The shipped model is in use again.' });
          return void (await encode('auto', job));
        }
        // Training takes every core for minutes, and the editor must come first.
        setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
        const [{ onBackend }, { describeOutcome, retrain }, { readManuscripts }] = await Promise.all([
          import('../../sources/gpu/on-backend'),
          import('../../retrain/retrain'),
          import('../../retrain/read-manuscripts'),
        ]);
        await onBackend(options.backend, home, job, async (backend) => {
          const outcome = await retrain(
            home,
            { minutes: options.minutes, manuscripts: readManuscripts(paths, options.encoding) },
            job,
          );
          job.report({ type: 'result', message: describeOutcome(outcome), data: outcome });
          if (outcome.outcome === 'adopted') await encode(backend, job);
        });
      }),
    );
}
