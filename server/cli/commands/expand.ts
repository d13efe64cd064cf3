import type { Command } from 'commander';

export function registerExpand(program: Command): void {
  program.command('expand');
}
