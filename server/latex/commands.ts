import { readCite } from './citations';
import { citeForm, isStandardCite } from './cite-commands';
import { DEFINITIONS } from './definitions';
import { ENVIRONMENTS } from './environments';
import { FORMATTING, reference } from './formatting';
import type { Input, Stretch } from './input';
import { type Macro, stretchOf } from './macros';
import type { Handler, Reader } from './reader';
import { include, STRUCTURE } from './structure';
import { LETTERS, SWITCHES, SYMBOLS } from './symbols';

const byName = (table: [string, Handler][]): Map<string, Handler> =>
  new Map(table.flatMap(([names, handler]) => names.split(/\s+/).map((name) => [name, handler] as const)));
const FIXED = byName([...DEFINITIONS, ...STRUCTURE, ...ENVIRONMENTS]);
const REDEFINABLE = byName(FORMATTING);
/** Generic words that authors take for macros of their own. */
const OFTEN_TAKEN = /^(?:import|acro|date|keywords|Title)$/;

const ALIAS = /^[~\s]*\\([a-zA-Z]+)\s*$/;
/** TeX programming, whose expansion here would print the names of its variables. */
const PROGRAM = /\\(?:[a-zA-Z]*@[a-zA-Z]|csname|expandafter|if(?!mmode)|If|tikz|pgf|[a-z]+_[a-z_]+:)/;
const STRUCTURAL = /cite|input|include|import|subfile|bib|section|chapter/i;
/** Classes bring their own ways to include a file, such as \includechapter. */
const INCLUDE_LIKE = /^(?:[iI]nclude|[iI]nput)[a-zA-Z]*$/;
const MOST_ALIASES = 8;

function takeArguments(input: Input, { parameters, defaults }: Macro): (Stretch | undefined)[] {
  return [...parameters].map((kind, position) => {
    if (kind === 'm') return input.argument(true);
    if (kind === 's') return void input.take('*');
    return input.optional() ?? stretchOf(defaults?.[position] ?? '');
  });
}

/** Expands a macro, unless it is better read as an unknown command, whose arguments are prose. */
function useMacro(reader: Reader, input: Input, name: string, macro: Macro): boolean {
  const opaque = reader.muted || PROGRAM.test(macro.body);
  if (opaque && !STRUCTURAL.test(macro.body))
    return !reader.muted && macro.parameters === '' && !SYMBOLS.has(name);
  if (opaque && citeForm(name) && !/\\[a-zA-Z]*cite[a-zA-Z]*\*?[[{]/.test(macro.body)) return false;
  reader.expand(macro, takeArguments(input, macro), input);
  return true;
}

function useBuiltIn(reader: Reader, input: Input, name: string, mayCite: boolean): void {
  const handler = FIXED.get(name) ?? REDEFINABLE.get(name);
  if (handler) return handler(reader, input, name);
  if (LETTERS.has(name)) {
    input.match(/[ \t]*/y);
    return reader.write(LETTERS.get(name)!, input);
  }
  if (SYMBOLS.has(name)) return reader.write(SYMBOLS.get(name)!, input);
  const form = mayCite && citeForm(name);
  if (form) return readCite(reader, input, name, form);
  if (/ref$/i.test(name) && input.sees('{')) return reference(reader, input, name);
  if (INCLUDE_LIKE.test(name)) return include(reader, input, name);
  if (input.text[input.at] === '[') reader.readMuted(input.optional());
  else if (!input.source.field) return;
  else if (SWITCHES.test(name)) input.match(/ */y);
  // Logos and journal macros, such as \ConTeXt, read best as their names.
  else if (!/^\s?\{[^}]/.test(input.text.slice(input.at, input.at + 3))) reader.write(name, input);
}

/** Carries out the command whose name has just been read. */
export function runCommand(reader: Reader, input: Input, name: string): void {
  for (let hops = 0; hops < MOST_ALIASES; hops++) {
    const macro = FIXED.has(name) && !OFTEN_TAKEN.test(name) ? undefined : reader.lookup(name);
    if (!macro) break;
    const target = macro.parameters === '' ? ALIAS.exec(macro.body)?.[1] : undefined;
    if (isStandardCite(name) && !(target && isStandardCite(target))) break;
    if (!target) {
      if (useMacro(reader, input, name, macro)) return;
      return useBuiltIn(reader, input, name, macro.body.includes('cit'));
    }
    name = target;
    if (macro.primitive) break;
  }
  useBuiltIn(reader, input, name, true);
}
