import { type Command, Option } from 'commander';

export function registerLsp(program: Command): void {
  program
    .command('lsp')
    .description('the language server, for any editor')
    .option('--stdio', 'talk over standard input and output (the default)')
    // Some editors pass this, and the protocol library reads it for itself.
    .addOption(new Option('--clientProcessId <id>').hideHelp())
    .action(async () => (await import('../../lsp/stdio')).serveStdio());
}
