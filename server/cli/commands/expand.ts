import type { Command } from 'commander';
import { UserError } from '../../errors';
import { locateHome, type Home } from '../../home';
import type { Job } from '../../job';
import { consentText } from '../../sources/consent';
import type { Seed } from '../../sources/online/seeds';
import { confirm } from '../confirm';
import { reindex } from '../reindex';
import { eventsOption, runJob } from '../run-job';

interface Options {
  abstracts?: boolean;
  yes?: boolean;
  showConsent?: boolean;
  encoding?: string;
  events?: boolean;
}

async function seedsOf(
  file: string | undefined,
  home: Home,
  { encoding }: Options,
  job: Job,
): Promise<Seed[]> {
  const { seedsOfLibrary, seedsOfManuscript } = await import('../../sources/online/seeds');
  if (file === undefined) return seedsOfLibrary(home, job);
  const opened = (await import('../open-manuscript')).openManuscript(file, encoding);
  return seedsOfManuscript(opened.workspace.manuscriptOf(opened.file));
}

async function expand(file: string | undefined, options: Options, job: Job): Promise<void> {
  const home = locateHome();
  const seeds = await seedsOf(file, home, options, job);
  if (!seeds.length)
    throw new UserError(
      file
        ? `${file} has no references to look up.`
        : 'The library has no references of yours to look up. Name a .tex or .bib file.',
    );
  const refusal = 'Nothing was sent. Read what would be with --show-consent, and agree with --yes.';
  if (!(await confirm(`${consentText(options)}\nGo on?`, refusal, options)))
    return job.report({ type: 'result', message: 'Nothing was sent.' });
  const { describeService, expandLibrary } = await import('../../sources/online/expand');
  const services = await expandLibrary(home, seeds, options, job);
  const told = [...services.map(describeService), await reindex(home, job)];
  job.report({ type: 'result', message: told.join(' '), data: { services } });
}

export function registerExpand(program: Command): void {
  program
    .command('expand')
    .description('fetch abstracts and related papers from OpenAlex and Semantic Scholar, after asking')
    .argument('[file]', 'a .tex or .bib file; without one, the references that you added to the library')
    .option('--abstracts', 'fetch only the abstracts of the references')
    .option('--yes', 'agree to what is sent')
    .option('--show-consent', 'say what would be sent, and send nothing')
    .option('--encoding <name>', 'of files that are not UTF-8, such as windows-1252')
    .addOption(eventsOption)
    .action((file, options: Options) =>
      options.showConsent
        ? console.log(consentText(options))
        : runJob(options, (job) => expand(file, options, job)),
    );
}
