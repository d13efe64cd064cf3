import { execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { chromium } from 'playwright-core';
import { installArguments, startArguments, VIEWPORT, type Profile, type RunningEditor } from './profile';

async function listeningAddress(log: Readable): Promise<string> {
  for await (const line of createInterface(log)) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error('code-server ended before it listened.');
}

/** VS Code's server, from the conda environment at `prefix`, shown in Chromium. */
export async function startCodeServer(prefix: string, profile: Profile): Promise<RunningEditor> {
  // The environment's own wrapper would run whichever Node is on PATH.
  const node = join(prefix, 'bin/node');
  const entry = join(prefix, 'share/code-server/out/node/entry.js');
  const env = { ...process.env, ...profile.environment, HOME: profile.folder, EXTENSIONS_GALLERY: '{}' };
  execFileSync(node, [entry, ...installArguments(profile)], { env });

  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const loopbackOnly = '--bind-addr 127.0.0.1:0 --auth none --disable-update-check --disable-proxy'.split(
    ' ',
  );
  const server = spawn(node, [entry, ...startArguments(profile), ...loopbackOnly], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  // The group holds the extension host and the language server too.
  const endServer = () => void process.kill(-server.pid!, 'SIGKILL');
  const exit = () => process.exit(1);
  process.once('exit', endServer).once('SIGTERM', exit);
  const address = await listeningAddress(server.stdout);
  server.stdout.resume();

  const page = await browser.newPage({ viewport: VIEWPORT });
  const kind = profile.workspace.endsWith('.code-workspace') ? 'workspace' : 'folder';
  await page.goto(`${address}?${kind}=${encodeURIComponent(profile.workspace)}`, { timeout: 120_000 });
  return {
    page,
    async close() {
      await browser.close();
      process.off('exit', endServer).off('SIGTERM', exit);
      endServer();
    },
  };
}
