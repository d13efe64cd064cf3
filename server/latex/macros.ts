import { type Stretch, textOf } from './input';
import { Source } from './source';

/** A definition by \newcommand, \def, \let or one of their kin. */
export interface Macro {
  /** A letter an argument: `m` is mandatory, `o` optional, `s` a star. */
  parameters: string;
  /** The value of each optional argument that is left out, by position. */
  defaults?: readonly (string | undefined)[];
  body: string;
  /** Made by \let from a command that the document had not defined; `body` names that command. */
  primitive?: boolean;
}

export type MacroLookup = (name: string) => Macro | undefined;

export function sameMacro(a: Macro | undefined, b: Macro | undefined): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

export function stretchOf(text: string): Stretch {
  return { source: new Source(text), start: 0, end: text.length };
}

const NAME_PARTS = /%.*\s*|#(\d)|\\([a-zA-Z@]+)\s*|\\([_&#])|[{}"]/g;
const TRANSPARENT = new Set(
  'subfix string detokenize protect relax expandafter unexpanded xspace'.split(' '),
);
const MOST_NAME_EXPANSIONS = 200;

/** A file name or key, with macros expanded. A command that cannot be expanded stays, with its backslash. */
export function expandName(stretch: Stretch, lookup: MacroLookup): string {
  let budget = MOST_NAME_EXPANSIONS;
  const expand = (part: Stretch): string =>
    textOf(part).replace(NAME_PARTS, (whole, parameter?: string, name?: string, escaped?: string) => {
      if (!parameter && !name) return escaped ?? '';
      if (name && TRANSPARENT.has(name)) return '';
      if (budget-- <= 0) return whole;
      if (parameter) {
        const argument = part.args?.[Number(parameter) - 1];
        return argument ? expand(argument) : part.args ? '' : whole;
      }
      const macro = lookup(name!);
      return macro?.parameters === '' ? expand(stretchOf(macro.body)) : whole;
    });
  return expand(stretch).trim();
}

/** The items of a comma-separated argument. */
export function expandList(stretch: Stretch | undefined, lookup: MacroLookup): string[] {
  const items = stretch ? expandName(stretch, lookup).split(',') : [];
  return items.map((item) => item.trim()).filter(Boolean);
}
