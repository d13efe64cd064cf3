import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { assetPath } from '../../model/assets';
import type { JobEvent } from '../../server/job';
import { judge } from '../../server/sources/gpu/choose';
import { type Fixture, fixture } from '../support/fixture';
import { lacks, packages } from './backends';

const DAWN =
  '%! gpu/node_modules/webgpu/package.json\n{"type": "module"}\n%! gpu/node_modules/webgpu/index.js\n';
const NO_DRIVER = `${DAWN}console.warn('noise'); export const globals = {}, create = () => ({ requestAdapter: () => null });`;

function run(home: Fixture, args: string[], env = {}) {
  const options = { env: { ...process.env, AUTOCITE_HOME: home.folder, ...env }, encoding: 'utf8' } as const;
  return spawnSync(process.execPath, args, options);
}
const gpu = (home: Fixture, ...args: string[]) => run(home, [assetPath('dist/cli.js'), 'gpu', ...args]);

function job(home: Fixture, args: string[], env = {}) {
  const script = assetPath('test/runtime/backend-job.ts');
  const { stdout, status } = run(home, [script, ...args], { NODE_OPTIONS: '--import tsx', ...env });
  const events = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as JobEvent & { message: string });
  return { status, lines: events.map(({ type, message }) => `${type}: ${message}`) };
}

describe('autocite gpu', () => {
  test('says what it would download, and fetches nothing without consent', () => {
    const home = fixture('empty');
    const { backend, message, downloads } = JSON.parse(gpu(home, '--json').stdout);
    expect([backend, message]).toEqual(['wasm', expect.stringContaining('no GPU backend is installed')]);
    expect(downloads).toEqual([
      { name: 'Dawn (WebGPU) 0.6.2', url: expect.stringMatching(/^https:/), megabytes: 51 },
    ]);
    expect(gpu(home, 'setup')).toMatchObject({ status: 1, stderr: expect.stringContaining('Add --yes') });
    expect(existsSync(home.path('gpu'))).toBe(false);
  });

  test.for([
    ['a missing driver', NO_DRIVER, 'No GPU with a Vulkan, Metal or Direct3D 12 driver was found.'],
    ['a driver that crashes', `${DAWN}process.exit(139);`, 'It crashed (139).'],
  ])('%s gives one line', ([, dawn, cause]) => {
    const stdout = `Training and indexing run on the CPU (wasm): webgpu does not work here. ${cause}\n`;
    expect(gpu(fixture(dawn))).toMatchObject({ status: 0, stdout, stderr: '' });
  });
});

describe('the choice', () => {
  const report = (hardware: string, milliseconds: number, losses = [7.5, 7.2]) => ({
    hardware,
    milliseconds,
    losses,
  });
  const cpu = report('the CPU', 30);

  test('is the fastest backend', () => {
    expect(
      judge(
        cpu,
        [
          ['webgpu', report('A', 9)],
          ['tensorflow', report('B', 4)],
        ],
        false,
      ),
    ).toEqual({
      backend: 'tensorflow',
      message:
        "Training and indexing run on B (tensorflow): a trial step gave the CPU's loss, in 4.0 ms against the CPU's 30.0 ms.",
      failed: false,
    });
  });

  test('is a slow GPU only when it was asked for', () => {
    expect(judge(cpu, [['webgpu', report('A', 90)]], false)).toMatchObject({
      backend: 'wasm',
      failed: false,
    });
    expect(judge(cpu, [['webgpu', report('A', 90)]], true).backend).toBe('webgpu');
  });

  test.for([[[0, 0]], [[7.5, 7.5]], [[7.5, NaN]]])('is never a GPU whose losses are %j', ([losses]) => {
    const { backend, message } = judge(cpu, [['webgpu', report('A', 1, losses)]], true);
    expect([backend, message]).toEqual(['wasm', expect.stringContaining('computes a wrong loss')]);
  });
});

describe('a job in Electron', () => {
  test('goes on on the CPU when there is no plain Node', () => {
    expect(job(fixture(NO_DRIVER), ['webgpu'], { PATH: '' }).lines).toEqual([
      expect.stringMatching(/^warning: .*a GPU needs Node.js 22.13/),
      'result: 3 on wasm in Electron',
    ]);
  });

  test.skipIf(lacks('webgpu') || process.platform === 'win32').for<[string, number, RegExp[]]>([
    ['succeeds', 0, [/^note: .*\(webgpu\)/, /^result: 3 on webgpu in Node$/]],
    ['overflows', 0, [/^warning: .*has room for only/, /^result: 3 on wasm in Node$/]],
    ['crashes', 0, [/^warning: .*crashed \(SIGKILL\)/, /^result: 3 on wasm in Electron$/]],
    ['cancelled', 130, [/^note: Cancelled.$/]],
  ])('moves to a plain Node for the GPU, where the work %s', ([plot, status, lines]) => {
    const home = fixture(`%! gpu/node/bin/node\n#!/bin/sh\necho '${process.execPath}'\n`);
    chmodSync(home.path('gpu/node/bin/node'), 0o755);
    symlinkSync(join(packages!, 'node_modules'), home.path('gpu/node_modules'));
    // A trial on a software GPU takes seconds, so only one case runs it.
    const env = plot === 'succeeds' ? {} : { AUTOCITE_CHOSEN_BACKEND: 'webgpu' };
    expect(job(home, ['webgpu', plot], env)).toEqual({
      status,
      lines: lines.map((line) => expect.stringMatching(line)),
    });
  });
});
