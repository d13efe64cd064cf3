import type { Macro, MacroLookup } from '../latex/macros';

/** Each definition remembers the state that it was last applied to, and the state that came of it. */
const transitions = new WeakMap<object, { from: object; to: object }>();

/** The macros in force at one point of a manuscript. */
export class MacroTable {
  readonly macros = new Map<string, Macro>();

  /** `state` is the same object whenever the same definitions have been applied to the same first state. */
  constructor(public state: object) {}

  readonly lookup: MacroLookup = (name) => this.macros.get(name);

  define(definition: { name: string; macro: Macro }): void {
    this.macros.set(definition.name, definition.macro);
    let transition = transitions.get(definition);
    if (transition?.from !== this.state)
      transitions.set(definition, (transition = { from: this.state, to: {} }));
    this.state = transition.to;
  }
}
