import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { ProgressLocation, window, workspace, type CancellationToken, type Progress } from 'vscode';
import type { JobEvent } from '../../server/job';
import { byline, counted, inert } from '../../server/wording';
import { program, programEnvironment } from '../program';
import type { Services } from '../services';
import { showError } from '../text';

export type ProgressEvent = Extract<JobEvent, { type: 'progress' }>;

export interface JobRequest {
  /** Shown until the job names its first task. */
  title: string;
  /** The command and its options. */
  command: string[];
  paths?: string[];
  environment?: NodeJS.ProcessEnv;
  onProgress?: (event: ProgressEvent) => void;
}

export interface JobResult<Data = unknown> {
  message: string;
  data: Data;
  warnings: string[];
}

interface Offer {
  note: string;
  title: string;
  run(): Promise<void>;
}

const running = new Set<string>();

/** For the commands that read LaTeX and .bib files. */
export function encodingOption(): string {
  return `--encoding=${workspace.getConfiguration('autocite').get('encoding')}`;
}

export function progressText({ task, secondsLeft }: ProgressEvent): string {
  if (secondsLeft === undefined) return task;
  const left = secondsLeft < 90 ? `${Math.ceil(secondsLeft)} s` : `${Math.round(secondsLeft / 60)} min`;
  return byline(task, `${left} left`);
}

function parseEvent(line: string): JobEvent {
  // A native library may print lines of its own.
  return line.startsWith('{"type":') ? JSON.parse(line) : { type: 'note', message: line };
}

async function follow(
  { log }: Services,
  { title, command, paths = [], environment, onProgress }: JobRequest,
  progress: Progress<{ message?: string; increment?: number }>,
  cancel: CancellationToken,
): Promise<JobResult | undefined> {
  const child = fork(program.file, [...command, '--events', '--', ...paths], {
    cwd: program.folder,
    env: { ...programEnvironment(), ...environment },
    execArgv: [],
    silent: true,
  });
  // Unlike a signal, a closed channel lets the job finish its write on Windows too.
  cancel.onCancellationRequested(() => child.connected && child.disconnect());
  progress.report({ message: title });
  const exit = once(child, 'exit');
  createInterface(child.stderr!).on('line', (line) => log.info(line));

  const warnings: string[] = [];
  let result: JobResult | undefined;
  let failure: string | undefined;
  let percent = 0;
  for await (const line of createInterface(child.stdout!)) {
    const event = parseEvent(line);
    if (event.type === 'progress') {
      const reached = (100 * event.done) / (event.total || 1);
      progress.report({ message: inert(progressText(event)), increment: reached - percent });
      percent = reached;
      onProgress?.(event);
      continue;
    }
    log[event.type === 'error' ? 'error' : event.type === 'warning' ? 'warn' : 'info'](event.message);
    if (event.type === 'warning') warnings.push(event.message);
    if (event.type === 'error') failure = event.message;
    if (event.type === 'result') result = { message: event.message, data: event.data, warnings };
  }
  await exit;
  if (failure || !(result || cancel.isCancellationRequested))
    throw new Error(failure ?? `${title} stopped unexpectedly. The AutoCite output channel has the details.`);
  return result;
}

/** Runs the command line as a child process, with progress. Undefined when cancelled; throws when it fails. */
export async function runJob<Data>(
  services: Services,
  job: JobRequest,
): Promise<JobResult<Data> | undefined> {
  const [name] = job.command;
  if (running.has(name)) throw new Error(`${job.title} has to wait for the one in progress.`);
  running.add(name);
  try {
    const options = { location: ProgressLocation.Notification, cancellable: true };
    const result = await window.withProgress(options, (progress, cancel) =>
      follow(services, job, progress, cancel),
    );
    return result as JobResult<Data> | undefined;
  } finally {
    running.delete(name);
    // Even a cancelled job may have stored part of its work.
    await services.server.reload();
  }
}

/** Tells the author how a job ended, without waiting for them to read it. `offer` is a further button. */
export function announce({ log }: Services, result: JobResult | undefined, offer?: Offer): void {
  if (!result) return;
  const { message, warnings } = result;
  const more = warnings.length > 1 && `(and ${counted(warnings.length - 1, 'more warning')})`;
  const text = inert([message, offer?.note, warnings[0], more].filter(Boolean).join(' '));
  // Without a button, VS Code cuts a notification to one line.
  const buttons = [...(offer ? [offer] : []), { title: 'Show Log', run: async () => log.show() }];
  const answer = warnings.length
    ? window.showWarningMessage(text, ...buttons)
    : window.showInformationMessage(text, ...buttons);
  void answer.then((chosen) => chosen?.run().catch(showError));
}
