#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { messageOf } from '../errors';
import { WrongCall } from './arguments';
import { registerAdd } from './commands/add';
import { registerCheck } from './commands/check';
import { registerExpand } from './commands/expand';
import { registerGpu } from './commands/gpu';
import { registerLibrary } from './commands/library';
import { registerLsp } from './commands/lsp';
import { registerSuggest } from './commands/suggest';
import { registerTrain } from './commands/train';
import { printable } from './terminal';

const WRONG_CALL_EXIT = 2;

const program = new Command('autocite')
  .description('Citations for LaTeX manuscripts. The library and models live in AUTOCITE_HOME.')
  .version(version)
  .exitOverride();
const commands = [
  registerSuggest,
  registerCheck,
  registerAdd,
  registerLibrary,
  registerExpand,
  registerTrain,
  registerGpu,
  registerLsp,
];
for (const register of commands) register(program);

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave before the output ends.
  if (error.code === 'EPIPE') process.exit();
  console.error(`autocite: the output cannot be written: ${error.message}`);
  process.exit(1);
});
try {
  // Left to guess, Commander takes VS Code's Electron for a packaged app, and this script for the command.
  await program.parseAsync(process.argv);
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && WRONG_CALL_EXIT;
  else {
    console.error(`autocite: ${printable(messageOf(error))}`);
    process.exitCode = error instanceof WrongCall ? WRONG_CALL_EXIT : 1;
  }
}
