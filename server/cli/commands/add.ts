import { Option, type Command } from 'commander';
import { locateHome } from '../../home';
import type { Job } from '../../job';
import { counted } from '../../wording';
import { reindex } from '../reindex';
import { eventsOption, runJob } from '../run-job';

interface Options {
  published?: boolean;
  draft?: boolean;
  encoding?: string;
}

async function add(paths: string[], { published, draft, encoding }: Options, job: Job): Promise<void> {
  const { addToLibrary } = await import('../../sources/disk/add');
  const home = locateHome();
  const status = published ? 'published' : draft ? 'draft' : undefined;
  const summary = await addToLibrary(home, paths, { status, encoding }, job);
  const { drafts, ...sources } = summary;
  const outcomes = Object.entries(sources).filter(([, count]) => count);
  const told = outcomes.map(
    ([outcome, count], position) => `${position ? count : counted(count, 'source')} ${outcome}`,
  );
  if (drafts && !status) {
    const message = `Kept as unpublished: ${counted(drafts, 'manuscript')}. A draft informs ranking, but is not suggested or exported; "autocite add --published" says otherwise.`;
    job.report({ type: 'note', message });
  }
  job.report({ type: 'result', message: `${told.join(', ')}. ${await reindex(home, job)}`, data: summary });
}

export function registerAdd(program: Command): void {
  program
    .command('add')
    .description('add papers to the library, or refresh them')
    .argument(
      '<path...>',
      'LaTeX projects, .bib, .bbl, PDF, RIS or CSL JSON files, arXiv archives, datasets, or folders of these',
    )
    .option('--published', 'take the manuscripts for published papers')
    .addOption(
      new Option('--draft', 'take the manuscripts and PDFs for unpublished work').conflicts('published'),
    )
    .option('--encoding <name>', 'of LaTeX, .bib and RIS files that are not UTF-8, such as windows-1252')
    .addOption(eventsOption)
    .action((paths, options) => runJob(options, (job) => add(paths, options, job)));
}
