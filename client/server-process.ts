// Loading this module starts the language server, which then boots while the rest of the extension loads.
import { type ChildProcess, spawn } from 'node:child_process';
import { program, programEnvironment } from './program';

/**
 * What Node 22 allows new objects at most; Node 24 would take tens of megabytes more. Granting it from the start
 * spares a series of collections.
 */
const YOUNG_HEAP = ['--min-semi-space-size=16', '--max-semi-space-size=16'];

function launch(): ChildProcess {
  return spawn(process.execPath, [...YOUNG_HEAP, program.file, 'lsp', '--stdio'], {
    cwd: program.folder,
    env: programEnvironment(),
  });
}

let first: ChildProcess | undefined = launch();

/** The one that has started already, and for each restart a new one. */
export async function serverProcess(): Promise<ChildProcess> {
  const server = first ?? launch();
  first = undefined;
  return server;
}
