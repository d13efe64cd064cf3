import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { locateHome } from '../../server/home';
import { retrainedName } from '../../server/recommend/stored-model';
import { Tally } from '../reading/corpus';
import { autocite, CLI, environment } from './command';
import { saveModels, SHORT_TRAINING } from './kill-training';
import { stateOf, type Trial } from './trial';

/** From no room at all to enough for the import, so that the disk fills at every stage of it. */
const FREE_KILOBYTES = [0, 4, 16, 64, 128, 256, 384, 512, 768, 1024, 1536, 2048, 4096, 8192];

/** Runs a command on a copy of a home, on a small disk that only this process sees, and copies the home back out. */
const ON_SMALL_DISK = `
  before=$1 after=$2 free=$3 mode=$4; shift 4
  mount -t tmpfs tmpfs "$AUTOCITE_HOME" && cp -r "$before/." "$AUTOCITE_HOME" || exit 99
  used=$(du -sk "$AUTOCITE_HOME" | cut -f1)
  mount -t tmpfs -o "remount,$mode,size=$((used + free))k" --options-source disable tmpfs "$AUTOCITE_HOME" || exit 99
  "$@"; status=$?
  cp -r "$AUTOCITE_HOME" "$after"; exit $status`;

export async function fillDisk({ folder, versions }: Trial): Promise<Tally[]> {
  if (spawnSync('unshare', ['-rm', 'true']).status !== 0) {
    console.log('The full disk and the read-only home were not tried: unshare is not available.');
    return [];
  }
  const [before, disk, after, source, queries] = ['before', 'disk', 'after', 'source', 'queries'].map(
    (name) => join(folder, name),
  );
  mkdirSync(disk);
  writeFileSync(queries, '{"id": 1, "context": "We use a parser [CITE]."}');
  cpSync(versions[0].folder, source, { recursive: true });
  autocite(before, 'add', source);
  await once(saveModels(before, 1), 'exit');
  cpSync(versions[1].folder, source, { recursive: true });

  function run(free: number, mode: 'rw' | 'ro', ...args: string[]): { ok: boolean; said: string } {
    rmSync(after, { recursive: true, force: true });
    const script = [
      'sh',
      '-c',
      ON_SMALL_DISK,
      'sh',
      before,
      after,
      `${free}`,
      mode,
      process.execPath,
      CLI,
      ...args,
    ];
    const { status, stdout, stderr } = spawnSync('unshare', ['-rm', ...script], {
      env: environment(disk),
      encoding: 'utf8',
    });
    if (status === 99) throw new Error(stderr);
    return { ok: status === 0, said: (stdout + stderr).trim() };
  }

  const full = new Tally('Imports on a nearly full disk that succeeded, or said so and changed nothing');
  let refused = 0;
  for (const free of FREE_KILOBYTES) {
    const { ok, said } = run(free, 'rw', 'add', source);
    const state = await stateOf(after);
    refused += Number(!ok);
    full.count(
      state === versions[Number(ok)].state && (ok || /cannot be written/.test(said)),
      `${free} KB free: ${said}; ${state}`,
    );
  }
  console.log(`${refused} of ${FREE_KILOBYTES.length} imports ran out of room`);

  const others = new Tally(
    'On a full and on a read-only disk: import and retraining refused, suggestions served, all kept',
  );
  for (const mode of ['rw', 'ro'] as const) {
    const attempts = [
      { args: ['add', source], works: false },
      { args: SHORT_TRAINING, works: false },
      { args: ['suggest', '--queries', queries], works: true },
    ];
    for (const { args, works } of attempts) {
      const { ok, said } = run(0, mode, ...args);
      if (!works)
        console.log(`  ${args[0]}, ${mode === 'ro' ? 'read-only' : 'full'}: ${said.split('\n').at(-1)}`);
      const kept =
        (await stateOf(after)) === versions[0].state &&
        retrainedName(locateHome(after)) === retrainedName(locateHome(before));
      others.count(ok === works && kept, `${args[0]} (${mode}): ${said}`);
    }
  }
  return [full, others];
}
