import { InvalidArgumentError, Option } from 'commander';
import { BACKEND_NAMES } from '../../model/runtime/packages';
import { UserError } from '../errors';

/** An argument names nothing that the command can work on. */
export class WrongCall extends UserError {}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value < Infinity)) throw new InvalidArgumentError('It must be a number above zero.');
  return value;
}

export function positiveInteger(text: string): number {
  if (!/^0*[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above zero.');
  return Number(text);
}

export const backendOption = new Option('--backend <name>', 'where the networks run')
  .choices(['auto', ...BACKEND_NAMES])
  .default('auto');
