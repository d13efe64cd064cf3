// Times completion inside VS Code with a large .bib: npm run bench:editor -- FILE.bib
// The editor is the one that the editor suite uses. Each completion is for a different sentence.
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageExtension, startEditor } from '../test/editor/harness/start';
import { quantile } from './quantile';

const ROUNDS = 3;
/** Lets the editor finish its own start-up, which is not AutoCite's time. */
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

const [bibliography] = process.argv.slice(2);
if (!bibliography) throw new Error('Usage: npm run bench:editor -- FILE.bib');
const folder = mkdtempSync(join(tmpdir(), 'autocite-bench-'));
const workspace = join(folder, 'paper');
mkdirSync(workspace);
copyFileSync(bibliography, join(workspace, 'references.bib'));
const body = CLAIMS.map((claim) => `${claim}~\\cite{}.`).join('\n\n');
writeFileSync(
  join(workspace, 'main.tex'),
  `\\documentclass{article}\n\\begin{document}\n${body}\n\\bibliography{references}\n\\end{document}\n`,
);
const probe = await packageExtension('bench/editor-probe', folder);

async function measure(home: string): Promise<Timing> {
  const editor = await startEditor({
    scratch: mkdtempSync(join(folder, 'editor-')),
    workspace,
    otherPackages: [probe],
    environment: { AUTOCITE_HOME: home },
  });
  try {
    await sleep(SETTLE_MS);
    await editor.command('Time Completion');
    return JSON.parse(await (await editor.see('.notification-list-item-message', 'firstList')).innerText());
  } finally {
    await editor.close();
  }
}

const cold: Timing[] = [];
const cached: Timing[] = [];
for (let round = 0; round < ROUNDS; round++) {
  const home = join(folder, `home-${round}`);
  cold.push(await measure(home));
  cached.push(await measure(home));
}
rmSync(folder, { recursive: true });

console.table({
  'Opening to the first list, cold': { 'median ms': median(cold.map(({ firstList }) => firstList)) },
  'Opening to the first list, cached': { 'median ms': median(cached.map(({ firstList }) => firstList)) },
  'Each later completion': {
    'median ms': median([...cold, ...cached].flatMap(({ completions }) => completions)),
  },
});
