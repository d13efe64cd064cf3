import { createInterface } from 'node:readline/promises';
import { UserError } from '../errors';
import { printable } from './terminal';

/** Whether the user agrees, by `--yes` or at the terminal. With nobody to ask, `refusal` is thrown. */
export async function confirm(
  question: string,
  refusal: string,
  options: { yes?: boolean; events?: boolean },
): Promise<boolean> {
  if (options.yes) return true;
  if (!process.stdin.isTTY || options.events) throw new UserError(refusal);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D reject the question.
  const answer = await terminal.question(`${printable(question)} [y/N] `).catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
