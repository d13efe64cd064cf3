import module from 'node:module';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { locateHome } from '../../home';

/** By then the networks' code has been compiled too. */
const KEEP_CODE_AFTER_MS = 1500;

export function registerLsp(program: Command): void {
  program
    .command('lsp')
    .description('the language server, for any editor')
    .option('--stdio', 'talk over standard input and output (the default)')
    // Some editors pass this, and the protocol library reads it for itself.
    .addOption(new Option('--clientProcessId <id>').hideHelp())
    .action(async () => {
      // From Node 22 on, compiled code is kept for the next start.
      module.enableCompileCache?.(join(locateHome().cache, 'code'));
      // Node would write it on exit, but an editor may kill its server.
      setTimeout(() => module.flushCompileCache?.(), KEEP_CODE_AFTER_MS).unref();
      (await import('../../lsp/stdio')).serveStdio();
    });
}
