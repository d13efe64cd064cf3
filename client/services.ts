import type { ExtensionContext, LogOutputChannel } from 'vscode';
import type { CurrentManuscript } from './manuscript';
import type { Server } from './server';

/** What every command and view is given. */
export interface Services {
  context: ExtensionContext;
  server: Server;
  manuscript: CurrentManuscript;
  log: LogOutputChannel;
}
