// The query tasks of one citation network, through the command line, with whatever library and model AUTOCITE_HOME holds.
// The task `local:autocite,ncn` leaves those signals out.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { locateHome } from '../server/home';
import { autocite } from './library/command';

const [scorer, network, ...runs] = process.argv.slice(2);
if (!runs.length)
  throw new Error('usage: npm run bench:networks -- SCORE.mjs NETWORK_DIR TASK[:SIGNAL,...]...');
const scratch = mkdtempSync(join(tmpdir(), 'autocite-bench-'));
for (const run of runs) {
  const [task, without] = run.split(':');
  const started = performance.now();
  const output = join(scratch, 'answers.jsonl');
  writeFileSync(
    output,
    autocite(
      locateHome().root,
      'suggest',
      '--queries',
      join(network, `${task}.queries.jsonl.gz`),
      ...(without ? ['--without', without] : []),
    ),
  );
  const seconds = Math.round((performance.now() - started) / 1000);
  const scores = JSON.parse(
    execFileSync(process.execPath, [
      scorer,
      join(network, `${task}.answers.jsonl.gz`),
      output,
      join(network, 'library'),
    ]).toString(),
  );
  console.log(JSON.stringify({ task, without, ...scores, seconds }));
}
rmSync(scratch, { recursive: true });
