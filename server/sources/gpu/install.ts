import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { extract } from 'tar';
import { messageOf, UserError } from '../../errors';
import type { Job } from '../../job';
import { httpRequest } from '../http';
import type { Download } from './downloads';

const MEGABYTE = 1e6;

async function fetchChecked(
  { name, url, megabytes, sha256 }: Download,
  file: string,
  job: Job,
): Promise<void> {
  const { host } = new URL(url);
  const { ok, status, body } = await httpRequest(url, { signal: job.signal });
  if (!ok || !body) throw new UserError(`Cannot download ${name}: ${host} answered ${status}.`);
  const hash = createHash('sha256');
  async function* watched(): AsyncGenerator<Uint8Array> {
    let [bytes, done] = [0, -1];
    for await (const chunk of body as AsyncIterable<Uint8Array>) {
      hash.update(chunk);
      bytes += chunk.length;
      if (Math.floor(bytes / MEGABYTE) > done) {
        done = Math.floor(bytes / MEGABYTE);
        job.report({ type: 'progress', task: `Downloading ${name}`, done, total: Math.max(done, megabytes) });
      }
      yield chunk;
    }
  }
  await pipeline(watched, createWriteStream(file)).catch((error: unknown) => {
    throw new UserError(`The download of ${name} from ${host} broke off (${messageOf(error)}).`);
  });
  if (hash.digest('hex') !== sha256)
    throw new UserError(`What ${host} sent is not ${name}: its SHA-256 differs. It was not installed.`);
}

/** Nothing is unpacked before its hash is checked, and the folder appears whole or not at all. */
export async function install(download: Download, job: Job): Promise<void> {
  const { folder, members, url } = download;
  await mkdir(dirname(folder), { recursive: true });
  const staging = await mkdtemp(`${folder}.partial-`);
  try {
    const file = join(staging, basename(url));
    await fetchChecked(download, file, job);
    if (members) {
      const isWanted = (path: string): boolean =>
        members.some((member) => `${path.slice(path.indexOf('/') + 1)}/`.startsWith(`${member}/`));
      await extract({ file, cwd: staging, strip: 1, filter: isWanted, preserveOwner: false, strict: true });
      await rm(file);
    }
    await rm(folder, { recursive: true, force: true });
    await rename(staging, folder);
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}
