import { ProgressLocation, window } from 'vscode';
import { inert } from '../../server/wording';
import { askProgram } from '../program';
import type { Services } from '../services';
import { agrees } from '../trust';
import { announce, runJob } from './run-job';

interface GpuState {
  message: string;
  downloads: { name: string; url: string; megabytes: number }[];
}

export async function setUpGpu(services: Services): Promise<void> {
  const looking = { title: 'Looking for a GPU', location: ProgressLocation.Notification };
  const answer = await window.withProgress(looking, () => askProgram(['gpu', '--json']));
  const { message, downloads }: GpuState = JSON.parse(answer);
  if (!downloads.length) return void window.showInformationMessage(inert(message));

  const list = downloads.map(
    ({ name, url, megabytes }) => `${name}, ${megabytes} MB, from ${new URL(url).host}`,
  );
  const detail = `${list.join('\n')}\n\nEach download is checked against a known hash and kept in AutoCite's own folder.`;
  if (await agrees('Download what training on a GPU needs?', detail, 'Download'))
    announce(
      services,
      await runJob(services, { title: 'Setting up the GPU', command: ['gpu', 'setup', '--yes'] }),
    );
}
