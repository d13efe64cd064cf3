import { MATH } from '../../model/text/markers';
import type { Input } from './input';
import type { Reader } from './reader';

/** What follows each opener, up to its closer. A formula stays within its paragraph, so a lone `$` costs little. */
const FORMULAS = new Map([
  ['$', /(?:[^$\\\n]|\\[^]|\n(?![ \t\r]*\n)){1,3000}?\$/y],
  ['$$', /(?:[^$\n]|\$(?!\$)|\n(?![ \t\r]*\n)){0,3000}?\$\$/y],
  ['\\(', /(?:[^\\\n]|\\[^()]|\n(?![ \t\r]*\n)){0,3000}\\\)/y],
  ['\\[', /(?:[^\\\n]|\\[^[\]]|\n(?![ \t\r]*\n)){0,3000}\\\]/y],
]);
/** As far as those patterns can look. */
const REACH = 6000;

/** Reads the formula that `opener` has just opened: as MATH in prose, and as `$...$` in a field. */
export function readFormula(reader: Reader, input: Input, opener: string): void {
  const start = input.at;
  const content = input.match(FORMULAS.get(opener)!)?.[0].slice(0, -opener.length);
  if (content === undefined) {
    input.source.look(start + REACH);
    if (input.source.field) reader.write(opener);
  } else if (input.source.field) reader.write(`$${content}$`, input);
  else {
    if (/cite|#/i.test(content)) reader.readMuted(input.part(start, start + content.length));
    // A displayed formula carries the full stop of its sentence.
    reader.write(opener.length === 2 && content.trimEnd().endsWith('.') ? `${MATH}.` : MATH, input);
  }
}
