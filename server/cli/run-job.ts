import { Option } from 'commander';
import type { SingleBar } from 'cli-progress';
import { messageOf } from '../errors';
import type { Job, JobEvent } from '../job';
import { printable } from './terminal';

export const eventsOption = new Option('--events', 'print progress and results as JSON lines');

const CANCELLED_EXIT = 130;

interface Reporter {
  report: Job['report'];
  /** A running bar would keep the process alive. */
  close?(): void;
}

async function terminalReporter(): Promise<Reporter> {
  const { SingleBar } = (await import('cli-progress')).default;
  let bar: SingleBar | undefined;
  let task = '';
  const report = (event: JobEvent): void => {
    if (event.type !== 'progress' || event.task !== task) {
      bar?.stop();
      bar = undefined;
    }
    if (event.type === 'result') console.log(printable(event.message));
    else if (event.type !== 'progress') console.error(printable(event.message));
    else {
      task = event.task;
      const left = event.secondsLeft === undefined ? '' : `, ${Math.ceil(event.secondsLeft)} s left`;
      const payload = { task: printable(task), left };
      if (!bar) {
        bar = new SingleBar({
          format: '{bar} {percentage}% {task}{left}',
          barsize: 24,
          clearOnComplete: true,
          // Otherwise it turns the terminal's wrapping off, which a kill would leave off.
          linewrap: true,
        });
        bar.start(event.total, event.done, payload);
      }
      bar.setTotal(event.total);
      bar.update(event.done, payload);
    }
  };
  return { report, close: () => bar?.stop() };
}

/** Runs long work with a progress bar or as JSON lines. Ctrl+C, SIGTERM or the loss of a parent cancels it. */
export async function runJob(
  options: { events?: boolean },
  work: (job: Job) => Promise<void>,
): Promise<void> {
  const { report, close }: Reporter = options.events
    ? { report: (event) => console.log(JSON.stringify(event)) }
    : await terminalReporter();
  const cancel = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'disconnect']) process.once(name, () => cancel.abort());
  process.channel?.unref();
  try {
    await work({ report, signal: cancel.signal });
  } catch (error) {
    const cancelled = cancel.signal.aborted;
    report(
      cancelled ? { type: 'note', message: 'Cancelled.' } : { type: 'error', message: messageOf(error) },
    );
    process.exitCode = cancelled ? CANCELLED_EXIT : 1;
  } finally {
    close?.();
  }
}
