/** What long work tells whoever started it. With `--events`, a command prints these as JSON lines. */
export type JobEvent =
  | { type: 'progress'; task: string; done: number; total: number; secondsLeft?: number; loss?: number }
  | { type: 'note' | 'warning' | 'error'; message: string }
  | { type: 'result'; message: string; data?: unknown };

export interface Job {
  report(event: JobEvent): void;
  /** Aborts on cancel. The work then stops soon and leaves what was stored whole. */
  signal: AbortSignal;
}
