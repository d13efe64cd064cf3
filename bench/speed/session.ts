// An author's session with the built server, timed request by request.
import type { ChildProcess } from 'node:child_process';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Point } from '../../server/features/session';
import type { PaperInfo } from '../../server/protocol';
import { LspClient } from '../../test/support/lsp-client';
import { askUsage, startProgram } from './program';
import type { Column } from './table';

export interface Plan {
  home: string;
  root: string;
  /** Cite commands of one file: the backslash of each, and a place within its first key. */
  places: (Point & { keyOffset: number })[];
  /** Counts the server's CPU time, all threads together, in place of the time that passes. */
  cpu: boolean;
}

const IDLE_MS = 3000;
/** The requests that only follow a click are sampled less often than those that follow a keystroke. */
const VIEW_SAMPLES = 3;
const WHOLE_FILE = { range: { start: { line: 0, character: 0 }, end: { line: 1e6, character: 0 } } };

class Stopwatch {
  readonly server: ChildProcess;
  readonly editor: LspClient;
  private readonly started = performance.now();

  constructor(
    private readonly plan: Plan,
    private readonly column: Column,
  ) {
    this.server = startProgram(plan.home, 'lsp', '--stdio');
    this.server.stderr!.pipe(process.stderr);
    this.editor = new LspClient(this.server.stdout!, this.server.stdin!);
  }

  /** Since the server was started. */
  async now(): Promise<number> {
    return this.plan.cpu ? (await askUsage(this.server)).cpuMs : performance.now() - this.started;
  }

  async time<Result>(row: string, work: () => Promise<Result>): Promise<Result> {
    const before = await this.now();
    const result = await work();
    this.column.add(row, (await this.now()) - before);
    return result;
  }

  async start(state: string): Promise<void> {
    const { editor, plan, column } = this;
    await editor.initialize(dirname(plan.root), { initializationOptions: { clientCommands: true } });
    editor.moveTo(plan.places[0].file, plan.places[0].keyOffset);
    if (!(await editor.completions()).length) throw new Error(`${plan.root}: no completions`);
    column.add(`start to first list, ${state}`, await this.now());
    await editor.settle();
    column.add(`start to all loaded, ${state}`, await this.now());
  }

  async stop(): Promise<void> {
    await this.editor.shutDown();
    this.server.kill();
    if (this.editor.failures.length) throw new Error(this.editor.failures[0]);
  }
}

/** Each edit is timed together with the request that follows it. The text ends as it began. */
async function typeAt(watch: Stopwatch, { file, offset, keyOffset }: Plan['places'][number]): Promise<void> {
  const { editor } = watch;
  const after = <Result>(row: string, typed: string, ask: () => Promise<Result>): Promise<Result> =>
    watch.time(row, () => (editor.type(typed), ask()));
  editor.moveTo(file, offset);
  editor.type(' . ');
  editor.cursor.offset -= 2;
  await after('keystroke in prose', 'a', () => editor.ask('definition'));
  await after('ghost text for a clause', 's shown', () => editor.ask('inlineCompletion'));
  editor.type('~\\cite{}');
  editor.cursor.offset--;
  const [first] = await watch.time('completion', () => editor.completions());
  await watch.time('ghost text for a key', () => editor.ask('inlineCompletion'));
  await watch.time('completion details', () => editor.request('completionItem/resolve', first));
  await after('completion, narrowed', first.label.slice(0, 3), () => editor.completions());
  editor.cursor.offset += '}. '.length;
  editor.erase(editor.cursor.offset - offset);
  await watch.time('checks after an edit', () => editor.run({ command: 'autocite.status' }));
  await editor.settle();
  editor.moveTo(file, keyOffset);
  await watch.time('hover', () => editor.ask('hover'));
  await watch.time('inlay hints of a file', () => editor.ask('inlayHint', WHOLE_FILE));
  await watch.time('quick fixes, cursor moved', () => editor.quickFixes(2));
  await watch.time('quick fixes, asked for', () => editor.quickFixes());
}

async function useViews(watch: Stopwatch, { file, keyOffset }: Plan['places'][number]): Promise<void> {
  const { editor } = watch;
  editor.moveTo(file, keyOffset);
  const { place } = editor;
  const ask = <Result>(row: string, name: string, params: object = {}): Promise<Result> =>
    watch.time(row, () => editor.request<Result>(`autocite/${name}`, { ...place, place, ...params }));
  await watch.time('references', () => editor.ask('references'));
  // A refusal, as for an exported .bib, is an answer too.
  await watch.time('rename', () => editor.ask('rename', { newName: 'renamed' }).catch(() => null));
  await ask('missed work', 'missed', { scope: 'manuscript' });
  await ask('missed work of a section', 'missed', { scope: 'section' });
  const selection = { start: place.position, end: place.position };
  const papers = await ask<PaperInfo[]>('search', 'search', { selection, text: 'models of language' });
  await ask('drafts for a paper', 'drafts', { id: papers[0].id });
  await ask('related work from 8 papers', 'relatedWork', { ids: papers.slice(0, 8).map(({ id }) => id) });
  await ask('citation map', 'map');
  await ask('citation needs of a file', 'citationNeeds');
}

export async function timeSession(plan: Plan, column: Column): Promise<void> {
  const cold = new Stopwatch(plan, column);
  await cold.start('cold');
  await cold.stop();

  const watch = new Stopwatch(plan, column);
  await watch.start('cached');
  for (const place of plan.places) await typeAt(watch, place);
  for (const place of plan.places.slice(-VIEW_SAMPLES)) await useViews(watch, place);
  await sleep(IDLE_MS);
  const before = await askUsage(watch.server);
  await sleep(IDLE_MS);
  const { cpuMs, megabytes, peakMegabytes } = await askUsage(watch.server);
  column.add('idle server, CPU ms a second', (cpuMs - before.cpuMs) / (IDLE_MS / 1000));
  column.add('server at rest, MB', megabytes);
  column.add('server at its peak, MB', peakMegabytes);
  await watch.stop();
}
