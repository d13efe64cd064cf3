import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { locateHome } from '../../home';
import { positiveInteger, WrongCall } from '../arguments';
import { runJob } from '../run-job';

interface Options {
  json?: boolean;
  limit: number;
  queries?: string;
  without?: string;
  encoding?: string;
}

export function registerSuggest(program: Command): void {
  program
    .command('suggest')
    .summary('citations for a position, or the related work that a manuscript missed')
    .description(
      'Ranks the papers to cite at FILE.tex:LINE:COLUMN or, without a position, those that the manuscript has missed. Each comes with a reason and a drafted sentence.',
    )
    .argument(
      '[FILE.tex[:LINE:COLUMN]]',
      'any file of the manuscript, or its folder; lines and columns count from 1',
    )
    .option('--json', 'print JSON')
    .option('--limit <count>', 'how many papers', positiveInteger, 5)
    .option('--queries <FILE.jsonl[.gz]>', 'answer many queries against the library, one JSON line each')
    .option('--without <signal,...>', 'turn signals off, such as autocite,ncn')
    .option('--encoding <name>', 'of the LaTeX and .bib files (default: utf-8)')
    .action(async (target: string | undefined, options: Options, command: Command) => {
      const { queries } = options;
      if (!target === !queries) command.error('error: give either a .tex file or --queries');
      if (queries && !existsSync(queries)) throw new WrongCall(`${queries} does not exist.`);
      const { SIGNAL_NAMES } = await import('../../recommend/ranking');
      const without = new Set(options.without?.split(',').map((name) => name.trim()));
      const unknown = [...without].find((name) => !SIGNAL_NAMES.includes(name));
      if (unknown !== undefined)
        command.error(`error: no signal "${unknown}"; there are ${SIGNAL_NAMES.join(', ')}`);
      if (target)
        return (await import('../suggest-for-file')).suggestForFile(target, locateHome(), {
          ...options,
          without,
        });
      const { answerQueries } = await import('../answer-queries');
      await runJob({}, (job) => answerQueries(queries!, locateHome(), without, job));
    });
}
