import { createInterface } from 'node:readline/promises';
import type { Command } from 'commander';
import { UserError } from '../../errors';
import { locateHome } from '../../home';
import type { Download } from '../../sources/gpu/downloads';
import { eventsOption, runJob } from '../run-job';
import { printable } from '../terminal';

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

async function agrees(downloads: Download[]): Promise<boolean> {
  const list = downloads
    .map(({ name, url, megabytes, folder }) => `${name}, about ${megabytes} MB, from ${url} into ${folder}`)
    .join('; and ');
  if (!process.stdin.isTTY) throw new UserError(`Nothing was downloaded. Add --yes to fetch ${list}.`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`Download ${printable(list)}? [y/N] `).catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

function setUp(options: { yes?: boolean; events?: boolean }): Promise<void> {
  return runJob(options, async (job) => {
    const { chooseBackend } = await import('../../sources/gpu/choose');
    const { missingDownloads } = await import('../../sources/gpu/downloads');
    const { install } = await import('../../sources/gpu/install');
    const home = locateHome();
    const downloads = await missingDownloads(home);
    if (downloads.length > 0 && !options.yes && !(await agrees(downloads)))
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
    .option('--json', 'print the backend, the reason and what setup would download')
    .action(showStatus);
  gpu
    .command('setup')
    .description('download the WebGPU backend into AUTOCITE_HOME, after asking')
    .option('-y, --yes', 'do not ask')
    .addOption(eventsOption)
    .action(setUp);
}
