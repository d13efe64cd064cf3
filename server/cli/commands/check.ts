import type { Command } from 'commander';

export function registerCheck(program: Command): void {
  program.command('check');
}
