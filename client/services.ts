import type { ExtensionContext, LogOutputChannel } from 'vscode';
import type { CurrentManuscript } from './manuscript';
import type { Program } from './program';
import type { Server } from './server';

/** What every command and view is given. */
export interface Services {
  context: ExtensionContext;
  program: Program;
  server: Server;
  manuscript: CurrentManuscript;
  log: LogOutputChannel;
}
