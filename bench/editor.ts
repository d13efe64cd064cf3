// Times completion inside VS Code with a large .bib: npm run bench:editor -- FILE.bib [ROUNDS]
// The editor is the one that the editor suite uses. Each completion is for a different sentence.
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageExtension, startEditor } from '../test/editor/harness/start';
import { quantile } from './quantile';

/** Lets the editor finish its own start-up. An extension that starts with the folder works meanwhile. */
const SETTLE_MS = 4000;
const CLAIMS = [
  'Paragraphs can be broken into lines by dynamic programming',
  'Hyphenation patterns exist for many languages',
  'Fonts can be described by programs',
  'Literate programming mixes code and prose',
  'Mathematics is hard to typeset on the web',
  'Bibliographies can be sorted by Unicode rules',
  'Music has been typeset with macros',
  'Tagged PDF makes documents accessible',
  'Arabic script needs contextual shaping',
  'Diagrams can be drawn from within the document',
];

interface Timing {
  firstList: number;
  completions: number[];
}

const median = (values: number[]): number => Math.round(quantile(values, 0.5));

const [bibliography, rounds = '3'] = process.argv.slice(2);
if (!bibliography) throw new Error('Usage: npm run bench:editor -- FILE.bib [ROUNDS]');
const folder = mkdtempSync(join(tmpdir(), 'autocite-bench-'));
const outer = join(folder, 'work');
const paper = join(outer, 'paper');
mkdirSync(paper, { recursive: true });
copyFileSync(bibliography, join(paper, 'references.bib'));
const body = CLAIMS.map((claim) => `${claim}~\\cite{}.`).join('\n\n');
writeFileSync(
  join(paper, 'main.tex'),
  `\\documentclass{article}\n\\begin{document}\n${body}\n\\bibliography{references}\n\\end{document}\n`,
);
const probe = await packageExtension('bench/editor-probe', folder);
const floor = await packageExtension('bench/editor-floor', folder);

/** Without a home, AutoCite is not installed. */
async function measure(workspace: string, home?: string, others: string[] = []): Promise<Timing> {
  const editor = await startEditor({
    scratch: mkdtempSync(join(folder, 'editor-')),
    workspace,
    otherPackages: [probe, ...others],
    withoutAutoCite: !home,
    environment: { PROBE_FILE: join(paper, 'main.tex'), ...(home && { AUTOCITE_HOME: home }) },
  });
  try {
    await sleep(SETTLE_MS);
    await editor.command('Time Completion');
    return JSON.parse(await (await editor.see('.notification-list-item-message', 'firstList')).innerText());
  } finally {
    await editor.close();
  }
}

/** AutoCite starts with a folder that has a .tex file at its top, and otherwise with the file. */
const STARTS = { 'Started with the folder': paper, 'Started by opening the file': outer };
const timings: Record<string, Timing[]> = {};
for (let round = 0; round < Number(rounds); round++) {
  for (const [start, workspace] of Object.entries(STARTS)) {
    const home = mkdtempSync(join(folder, 'home-'));
    for (const cache of ['cold', 'cached'])
      (timings[`${start}, ${cache}`] ??= []).push(await measure(workspace, home));
  }
  (timings['A server that does nothing, started by the file'] ??= []).push(
    await measure(outer, undefined, [floor]),
  );
  (timings['An extension that does nothing'] ??= []).push(await measure(paper));
}
rmSync(folder, { recursive: true });

const row = (runs: Timing[]): Record<string, number | string> => ({
  'opening the file to the first list, ms': median(runs.map(({ firstList }) => firstList)),
  'each start': runs.map(({ firstList }) => Math.round(firstList)).join(' '),
  'each later completion, ms': median(runs.flatMap(({ completions }) => completions)),
});
console.table(Object.fromEntries(Object.entries(timings).map(([name, runs]) => [name, row(runs)])));
