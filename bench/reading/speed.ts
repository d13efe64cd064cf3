import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { BibReader } from '../../server/bibtex/entries';
import { memoryFileSystem } from '../../server/project/file-system';
import { Workspace } from '../../server/project/workspace';
import { quantile } from '../quantile';
import type { IndexedProject } from './corpus';

/** In CPU milliseconds, the garbage collector's and compiler's threads included. */
export function time(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const TYPED = ' Earlier work has studied this \\cite{key}.'.repeat(5);

/** Types a sentence at a paragraph's end, a character at a time, and asks for the cursor after each. */
function typeInto(label: string, workspace: Workspace, file: string, where: number): void {
  const text = workspace.textOf(file)!;
  const at = text.indexOf('.\n\n', Math.floor(text.length * where)) + 1;
  const times = [...TYPED].map((_, length) => {
    const edited = [text.slice(0, at), TYPED.slice(0, length + 1), text.slice(at)].join('');
    return time(() => {
      workspace.setText(file, edited);
      workspace.cursorAt(file, at + length + 1);
    });
  });
  const [median, p95] = [0.5, 0.95].map((share) => quantile(times, share).toFixed(1));
  console.log(`A keystroke in ${label}: median ${median} ms, p95 ${p95} ms`);
}

function measureBibliography(): void {
  const file = execFileSync('kpsewhich', ['tugboat.bib'], { encoding: 'utf8' }).trim();
  const original = readFileSync(file, 'utf8');
  const copy = (suffix: number): string =>
    original.replace(/^(@(?!string|preamble)\w+\{[^,]*)/gim, `$1-${suffix}`);
  const copies = Math.ceil(50_000 / original.match(/^@Article/gm)!.length);
  for (const text of [original, Array.from({ length: copies }, (_, index) => copy(index)).join('')]) {
    const reader = new BibReader();
    let entries = 0;
    const cold = time(() => (entries = reader.read([{ file, text }])[0].entries.length));
    const edited = text.replace(/title = +"/, '$&New ');
    const again = time(() => reader.read([{ file, text: edited }]));
    console.log(
      `${entries} entries as papers: ${cold.toFixed(0)} ms cold, ${again.toFixed(0)} ms after an edit`,
    );
  }
}

export function measureSpeed(projects: IndexedProject[]): void {
  measureBibliography();
  const bytes = ({ folder }: IndexedProject): number =>
    globSync('**/*.tex', { cwd: folder, absolute: true }).reduce(
      (sum, file) => sum + readFileSync(file).length,
      0,
    );
  const book = projects
    .map((project) => ({ ...project, size: bytes(project) }))
    .sort((a, b) => b.size - a.size)[0];
  const workspace = new Workspace();
  const cold = time(() => workspace.manuscriptOf(book.root));
  const { files, citations } = workspace.manuscriptOf(book.root);
  const size = `${(book.size / 1e6).toFixed(1)} MB, ${files.size} files, ${citations.length} citations`;
  console.log(`${book.name} (${size}): ${cold.toFixed(0)} ms cold`);
  const chapters = [...files].sort((a, b) => b[1].length - a[1].length);
  typeInto('its longest chapter', workspace, chapters[0][0], 0.5);

  const body = chapters
    .map(([, text]) => text)
    .join('\n\n')
    .slice(0, 1e6);
  const main = resolve('main.tex');
  const fileSystem = memoryFileSystem({ [main]: `\\documentclass{book}\n\\begin{document}\n${body}` });
  for (const [label, where] of [
    ['start', 0.01],
    ['end', 0.99],
  ] as const)
    typeInto(`a 1 MB file, near its ${label}`, new Workspace({ fileSystem }), main, where);
}
