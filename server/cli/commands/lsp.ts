import module from 'node:module';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { locateHome } from '../../home';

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
      (await import('../../lsp/stdio')).serveStdio();
    });
}
