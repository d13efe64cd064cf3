import type { Command } from 'commander';
import type { CheckOptions } from '../check-file';

export function registerCheck(program: Command): void {
  program
    .command('check')
    .summary("check a manuscript's citations and bibliographies")
    .description(
      'Reports undefined keys, broken entries, one paper under two keys, published preprints and retractions. ' +
        'Exits with 0 when there are no errors, 1 when there are, and 2 for a wrong call.',
    )
    .argument('<FILE.tex>', 'any file of the manuscript, its folder, or a .bib')
    .option('--json', 'print the files, entries, cited keys and problems as JSON')
    .option('--needs', 'also list the sentences that probably need a citation')
    .option('--encoding <name>', 'of the LaTeX and .bib files (default: utf-8)')
    .action(async (file: string, options: CheckOptions) => {
      const { checkFile } = await import('../check-file');
      process.exitCode = await checkFile(file, options);
    });
}
