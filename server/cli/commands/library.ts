import type { Command } from 'commander';
import { UserError } from '../../errors';
import { locateHome } from '../../home';
import type { Job } from '../../job';
import { listSources, withDependants } from '../../library/sources';
import { ensureWritable, removeSources } from '../../library/write';
import { absolutePath, isWithin } from '../../paths';
import { counted } from '../../wording';
import { backendOption } from '../arguments';
import { encode, reindex } from '../reindex';
import { eventsOption, runJob } from '../run-job';
import { printable } from '../terminal';

async function list({ json }: { json?: boolean }): Promise<void> {
  const home = locateHome();
  const sources = (await listSources(home)).map(({ location, kind, via, papers, citations, draft }) => ({
    location,
    kind,
    via,
    papers,
    citations,
    draft,
  }));
  if (json) return console.log(JSON.stringify({ sources }));
  if (!sources.length)
    return console.log(`The library in ${printable(home.root)} is empty. Fill it with "autocite add".`);
  const row = (kind: string, papers: string | number, citations: string | number, location: string): string =>
    `${kind.padEnd(12)} ${papers.toLocaleString('en').padStart(9)} ${citations.toLocaleString('en').padStart(10)}  ${printable(location)}`;
  console.log(row('Kind', 'Papers', 'Citations', 'Source'));
  for (const { kind, draft, papers, citations, location } of sources)
    console.log(row(draft ? 'draft' : kind, papers, citations, location));
}

async function remove(names: string[], job: Job): Promise<void> {
  const home = locateHome();
  const sources = await listSources(home, job);
  const named = names.flatMap((name) => {
    const matches = sources.filter(({ location, kind }) =>
      kind === 'online'
        ? location.toLowerCase() === name.toLowerCase()
        : name && isWithin(absolutePath(name), location),
    );
    if (!matches.length)
      throw new UserError(`The library has no source at ${name}. "autocite library" lists them.`);
    return matches.map(({ location }) => location);
  });
  const locations = withDependants(named, sources);
  await ensureWritable(home, job);
  await removeSources(home, locations, job);
  job.report({
    type: 'result',
    message: `${counted(locations.length, 'source')} removed. ${await reindex(home, job)}`,
    data: { removed: locations },
  });
}

async function exportTo(
  folder: string,
  options: { drafts?: boolean; force?: boolean },
  job: Job,
): Promise<void> {
  const { exportLibrary } = await import('../../sources/disk/export');
  const data = await exportLibrary(locateHome(), absolutePath(folder), options, job);
  const exported = `Exported ${counted(data.papers, 'paper')} and ${counted(data.citations, 'citation')} to ${folder}.`;
  const leftOut = data.draftsLeftOut ? ` Left out ${counted(data.draftsLeftOut, 'unpublished work')}.` : '';
  job.report({ type: 'result', message: exported + leftOut, data });
}

export function registerLibrary(program: Command): void {
  const library = program.command('library').description('list, remove or export what the library holds');
  library
    .command('list', { isDefault: true })
    .description('list the sources')
    .showHelpAfterError('The commands of "autocite library" are list, remove, encode and export.')
    .option('--json', 'print JSON')
    .action(list);
  library
    .command('remove')
    .description('take sources out of the library; their files stay')
    .argument('<source...>', 'a file, a folder with sources in it, or a service such as OpenAlex')
    .addOption(eventsOption)
    .action((names, options) => runJob(options, (job) => remove(names, job)));
  library
    .command('encode')
    .description('encode the most cited papers for the networks, as adding and retraining do')
    .addOption(backendOption)
    .addOption(eventsOption)
    .action((options) => runJob(options, async (job) => void (await encode(options.backend, job))));
  library
    .command('export')
    .description('write the library to a folder that others can add')
    .argument('<folder>')
    .option('--drafts', 'include unpublished manuscripts and their sentences')
    .option('--force', 'replace an earlier export')
    .addOption(eventsOption)
    .action((folder, options) => runJob(options, (job) => exportTo(folder, options, job)));
}
