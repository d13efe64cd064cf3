import { citedKeys } from '../features/keys';
import { statusOf } from '../features/status';
import type { Manuscript } from '../project/manuscript';
import type { Status } from '../protocol';
import { Diagnostics } from './diagnostics';
import { type Front, logFailure } from './front';
import { Watcher } from './watcher';

/** Longer than the gap between keystrokes, so that this work never delays a completion. */
const PAUSE_MS = 400;
/** By then the editor has told of the files that it has open. */
const GUESS_AFTER_MS = 100;

/** The work that follows a change once typing pauses: warming the ranking, checks, and telling the editor. */
export class Background {
  private timer?: NodeJS.Timeout;
  private guessTimer?: NodeJS.Timeout;
  /** What the editor's views depend on, as it stood when they were last told. */
  private told: unknown[] = [];
  private awaitingIdle = false;
  private readonly diagnostics: Diagnostics;
  private readonly watcher = new Watcher((file) => this.changedOnDisk(file));

  constructor(private readonly front: Front) {
    this.diagnostics = new Diagnostics(front);
  }

  changed(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.catchUp(), PAUSE_MS);
  }

  changedOnDisk(file: string): void {
    this.front.session.workspace.changedOnDisk(file);
    this.changed();
  }

  /** The library, the model or a setting has changed. */
  reloaded(): void {
    this.told = [];
    this.changed();
  }

  /** Looks for what no watcher has reported, and gets the ranking ready at once. */
  revisit(): void {
    const { workspace, recommender } = this.front.session;
    this.guarded(() => {
      workspace.refresh();
      void recommender.reload();
      this.warm();
    });
    this.changed();
  }

  /** An editor may start with no file open. The author then finds their manuscript read when they open it. */
  anticipate(): void {
    const { documents, session } = this.front;
    this.guessTimer = setTimeout(() => {
      if (documents.files.length > 0 || documents.folders.length === 0) return;
      this.guarded(() => {
        const root = session.workspace.mainRootIn(documents.folders[0]);
        if (root) session.recommender.prepare(session.workspace.manuscriptOf(root));
      });
    }, GUESS_AFTER_MS);
  }

  /** Whoever asks has paused, so pending work starts now, and counts as busy. */
  status(file?: string): Status {
    const { session, documents } = this.front;
    if (this.timer) this.catchUp();
    const status = statusOf(session, documents.files, file);
    if (status.busy) void this.tellWhenIdle();
    return status;
  }

  dispose(): void {
    clearTimeout(this.timer);
    clearTimeout(this.guessTimer);
    this.awaitingIdle = false;
    this.watcher.follow([]);
  }

  private warm(): Manuscript[] {
    const { documents, session } = this.front;
    const manuscripts = [...new Set(documents.files.map((file) => session.workspace.manuscriptOf(file)))];
    this.watcher.follow(manuscripts);
    for (const manuscript of manuscripts) session.recommender.prepare(manuscript);
    return manuscripts;
  }

  private catchUp(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.guarded(() => {
      const manuscripts = this.warm();
      this.diagnostics.publish(manuscripts);
      const state = manuscripts.flatMap((manuscript) => [
        manuscript.entries,
        manuscript.coverage,
        manuscript.sections.length,
        [...new Set(citedKeys(manuscript).map(({ key }) => manuscript.entries.get(key)?.key))].join(),
      ]);
      if (state.length !== this.told.length || state.some((part, index) => part !== this.told[index]))
        this.tell();
      this.told = state;
    });
  }

  private async tellWhenIdle(): Promise<void> {
    if (this.awaitingIdle) return;
    this.awaitingIdle = true;
    await this.front.session.recommender.settled();
    if (this.awaitingIdle) this.tell();
    this.awaitingIdle = false;
  }

  private tell(): void {
    const { connection, client } = this.front;
    void connection.sendNotification('autocite/changed', {});
    if (client.refreshesHints)
      connection.languages.inlayHint.refresh().catch((error) => logFailure(this.front, error));
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      logFailure(this.front, error);
    }
  }
}
