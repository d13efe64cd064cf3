import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, chmodSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { create } from 'tar';
import { expect, onTestFinished, test } from 'vitest';
import type { JobEvent } from '../../server/job';
import { install } from '../../server/sources/gpu/install';
import { fixture } from '../support/fixture';

async function setUp(answer?: RequestListener, members: string[] | null = ['bin/tool']) {
  const files = fixture('%! top/bin/tool\nright\n%! top/bin/toolbox\nunwanted\n%! gpu/tool/old\nold\n');
  chmodSync(files.path('top/bin/tool'), 0o755);
  const archive = await create({ gzip: true, cwd: files.folder }, ['top']).concat();
  const server = createServer(answer ?? ((_request, response) => response.end(archive))).listen(
    0,
    '127.0.0.1',
  );
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const download = {
    name: 'Tool',
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/tool.tgz`,
    megabytes: 1,
    sha256: createHash('sha256').update(archive).digest('hex'),
    folder: files.path('gpu/tool'),
    members: members ?? undefined,
  };
  const events: JobEvent[] = [];
  const cancel = new AbortController();
  const run = () => install(download, { report: (event) => events.push(event), signal: cancel.signal });
  const contents = () =>
    readdirSync(files.path('gpu'), { recursive: true, encoding: 'utf8' })
      .map((path) => path.replaceAll('\\', '/'))
      .sort();
  return { files, archive, events, cancel, run, contents };
}

test('an archive is unpacked to the members wanted, with progress', async () => {
  const { files, run, contents, events } = await setUp();
  await run();
  expect(contents()).toEqual(['tool', 'tool/bin', 'tool/bin/tool']);
  expect(statSync(files.path('gpu/tool/bin/tool')).mode).toBe(statSync(files.path('top/bin/tool')).mode);
  expect(events[0]).toMatchObject({ type: 'progress', task: 'Downloading Tool' });
});

test('a single file is saved as it comes', async () => {
  const { files, run, archive } = await setUp(undefined, null);
  await run();
  expect(readFileSync(files.path('gpu/tool/tool.tgz'))).toEqual(archive);
});

test.for<[string, RequestListener, RegExp]>([
  ['other bytes', (_, response) => response.end('<html>Sign in</html>'), /is not Tool: its SHA-256 differs/],
  ['an error', (_, response) => response.writeHead(404).end(), /answered 404/],
  [
    'half a file',
    (_, response) =>
      response.writeHead(200, { 'content-length': 99 }).write('half', () => response.destroy()),
    /broke off/,
  ],
])('when the server sends %s, nothing changes', async ([, answer, message]) => {
  const { run, contents } = await setUp(answer);
  await expect(run()).rejects.toThrow(message);
  expect(contents()).toEqual(['tool', 'tool/old']);
});

test('cancelling leaves nothing half done', async () => {
  const { run, contents, cancel, events } = await setUp((_, response) => response.write('start'));
  const running = run();
  await expect.poll(() => events.length).toBe(1);
  cancel.abort();
  await expect(running).rejects.toThrow();
  expect(contents()).toEqual(['tool', 'tool/old']);
});
