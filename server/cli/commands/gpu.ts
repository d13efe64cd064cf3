import type { Command } from 'commander';
import { locateHome } from '../../home';
import type { Download } from '../../sources/gpu/downloads';
import { confirm } from '../confirm';
import { eventsOption, runJob } from '../run-job';
import { printable } from '../terminal';

interface SetUpOptions {
  yes?: boolean;
  events?: boolean;
}

async function showStatus({ json }: { json?: boolean }): Promise<void> {
  const { chooseBackend } = await import('../../sources/gpu/choose');
  const { missingDownloads } = await import('../../sources/gpu/downloads');
  const home = locateHome();
  const { backend, message } = await chooseBackend('auto', home);
  if (!json) return console.log(printable(message));
  const downloads = (await missingDownloads(home)).map(({ name, url, megabytes }) => ({
    name,
    url,
    megabytes,
  }));
  console.log(JSON.stringify({ backend, message, downloads }));
}

function agrees(downloads: Download[], options: SetUpOptions): Promise<boolean> {
  const list = downloads
    .map(({ name, url, megabytes, folder }) => `${name}, about ${megabytes} MB, from ${url} into ${folder}`)
    .join('; and ');
  return confirm(`Download ${list}?`, `Nothing was downloaded. Add --yes to fetch ${list}.`, options);
}

function setUp(options: SetUpOptions): Promise<void> {
  return runJob(options, async (job) => {
    const { chooseBackend } = await import('../../sources/gpu/choose');
    const { missingDownloads } = await import('../../sources/gpu/downloads');
    const { install } = await import('../../sources/gpu/install');
    const home = locateHome();
    const downloads = await missingDownloads(home);
    if (downloads.length > 0 && !(await agrees(downloads, options)))
      return job.report({ type: 'result', message: 'Nothing was downloaded.' });
    for (const download of downloads) await install(download, job);
    job.report({ type: 'progress', task: 'Trying the GPU', done: 0, total: 1 });
    const { backend, message } = await chooseBackend('auto', home, job.signal);
    job.report({ type: 'result', message, data: { backend } });
  });
}

export function registerGpu(program: Command): void {
  const gpu = program.command('gpu').description('say what training runs on and why, or set up a GPU');
  gpu
    .command('status', { isDefault: true })
    .description('try each installed backend, and say which one training would use')
    .showHelpAfterError('The commands of "autocite gpu" are status and setup.')
    .option('--json', 'print the backend, the reason and what setup would download')
    .action(showStatus);
  gpu
    .command('setup')
    .description('download the WebGPU backend into AUTOCITE_HOME, after asking')
    .option('-y, --yes', 'do not ask')
    .addOption(eventsOption)
    .action(setUp);
}
