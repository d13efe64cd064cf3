import { tidy } from './flow';
import type { Macro, MacroLookup } from './macros';
import { Reader } from './reader';
import { Source } from './source';

const NO_MACROS: MacroLookup = () => undefined;

/** A title, name or other field as plain text. Formulas stay as `$...$`, and `%` is a percent sign. */
export function plainText(latex: string, macros = NO_MACROS): string {
  if (!/[\\$]/.test(latex)) return tidy(latex.replace(/[{}]/g, '').replaceAll('~', ' ')).trim();
  return tidy(new Reader(new Source(latex, true), 0, macros).readBlock().flows[0].text).trim();
}

/** The macros that a piece of LaTeX defines, such as a bibliography's @preamble. */
export function macrosOf(latex: string): Map<string, Macro> {
  const { facts } = new Reader(new Source(latex, true), 0, NO_MACROS).readBlock();
  return new Map(facts.flatMap((fact) => (fact.kind === 'define' ? [[fact.name, fact.macro]] : [])));
}
