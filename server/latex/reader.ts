import type { Span } from '../problem';
import { runCommand } from './commands';
import type { Block, CiteFact, Fact } from './facts';
import { BREAK, Flow, tidy } from './flow';
import { readFormula } from './formulas';
import { Input, type Stretch } from './input';
import { LIMITS } from './limits';
import { type Macro, type MacroLookup, stretchOf } from './macros';
import { detach, type Source } from './source';

/** Takes a command's arguments from the input, and tells the reader what they print and mean. */
export type Handler = (reader: Reader, input: Input, name: string) => void;

/** The command in the file that is being carried out, however deep in macros the reader is. */
interface Call extends Span {
  name: string;
}

const SPECIAL = new Uint8Array(128);
for (const character of '\\{}$%~#&\n') SPECIAL[character.charCodeAt(0)] = 1;
const NAME = /[a-zA-Z]+(?:@[a-zA-Z@]*)?|@[a-zA-Z]*@[a-zA-Z@]*|@[a-z]{2,}|[^]/y;
const BLANK_LINES = /(?:[ \t\r]*\n){1,100}/y;
/** Covers what the patterns here look at beyond the text that they consume. */
const LOOKAHEAD = 256;
/** A paragraph longer than this is cut at the end of a line, so that a keystroke stays cheap. */
const LONG_BLOCK = 6000;

/** Reads one block of LaTeX into prose and facts, expanding the author's macros as it goes. */
export class Reader {
  flow: Flow;
  call: Call = { name: '', start: 0, end: 0 };
  /** In a formula or an argument that is not prose, where citations still count. */
  muted = false;
  /** The latest citation of each call, by the call's start. */
  readonly cites = new Map<number, CiteFact>();
  private readonly block: Block;
  private readonly defined = new Map<string, Macro>();
  private depth = 0;
  private latent = false;
  /** Set once another file is due, since the text after it may use that file's macros. */
  private mustEnd = false;

  constructor(
    private readonly file: Source,
    start: number,
    private readonly macros: MacroLookup,
  ) {
    this.flow = new Flow('body', { start, end: Infinity });
    this.block = {
      start,
      end: start,
      reach: start,
      facts: [],
      cites: [],
      flows: [this.flow],
      prose: undefined,
      markup: [],
      uses: new Map(),
    };
  }

  /** Reads up to the next paragraph break or included file; a field is read whole. */
  readBlock(): Block {
    const { block, file } = this;
    file.reach = block.start;
    block.end = this.read({ source: file, start: block.start, end: file.text.length });
    block.reach = Math.max(file.reach, block.end) + LOOKAHEAD;
    this.flow.finish();
    if (/\p{L}{2}/u.test(this.flow.text)) block.prose = this.flow;
    return block;
  }

  readonly lookup: MacroLookup = (name) => {
    const macro = this.defined.get(name);
    if (macro) return macro;
    const found = this.macros(name);
    if (!this.block.uses.has(name)) this.block.uses.set(detach(name), found);
    return found;
  };

  inFile(stretch: Stretch): boolean {
    return stretch.source === this.file;
  }

  /** The current call, up to the arguments that it has taken so far. */
  spanOfCall(input?: Input): Span {
    return { start: this.call.start, end: input?.source === this.file ? input.at : this.call.end };
  }

  /** Prints text for the current call. */
  write(text: string, input?: Input): void {
    if (!this.muted) this.flow.add(text, this.call.start, this.spanOfCall(input).end);
  }

  emit(fact: Fact | CiteFact): void {
    const { facts, cites } = this.block;
    if (this.latent) {
      if (fact.kind === 'cite' || fact.kind === 'bibliography') facts.push({ kind: 'latent', fact });
    } else if (fact.kind === 'cite') cites.push(fact);
    else {
      facts.push(fact);
      this.mustEnd ||= fact.kind === 'include' || fact.kind === 'package' || fact.kind === 'end-of-file';
    }
  }

  define(name: string, macro: Macro): void {
    if (this.latent) return;
    this.defined.set(name, macro);
    this.emit({ kind: 'define', name, macro });
  }

  expand(macro: Macro, args: Stretch['args'], input: Input): void {
    if (input.source === this.file) this.call.end = input.at;
    // A macro that reaches itself through its own body would never end, since conditions are not tested.
    const { within = [] } = input.stretch;
    if (!within.includes(macro))
      this.readExpansion({ ...stretchOf(macro.body), args, within: [...within, macro] });
  }

  private readExpansion(stretch: Stretch): void {
    this.file.expanded += stretch.end - stretch.start + 1;
    if (this.file.expanded <= LIMITS.expansion(this.file.text.length)) this.read(stretch);
    else this.refuse('Macros here expand to more text than AutoCite reads');
  }

  readMuted(stretch: Stretch | undefined): void {
    if (!stretch) return;
    const muted = this.muted;
    this.muted = true;
    this.read(stretch);
    this.muted = muted;
  }

  /** Looks through the body of a definition for citations and bibliographies. */
  readLatent(body: Stretch): void {
    if (this.latent || !this.inFile(body) || !/cite|bib/.test(this.file.text.slice(body.start, body.end)))
      return;
    this.latent = true;
    this.readMuted(body);
    this.latent = false;
  }

  /** Reads a stretch as a flow of its own, `hosted` by the present place if it is a note, and returns its text. */
  readApart(stretch: Stretch, kind: Flow['kind'], hosted = false): string {
    const { start, end } = this.inFile(stretch) ? stretch : this.call;
    const flow = new Flow(
      kind,
      { start, end },
      hosted ? { flow: this.flow, at: this.flow.length } : undefined,
    );
    this.block.flows.push(flow);
    return this.readInto(flow, stretch);
  }

  /** The text of a stretch that is no part of the prose. */
  textApart(stretch: Stretch): string {
    return this.readInto(new Flow('label', this.call), stretch);
  }

  /** Returns the offset at which reading stopped. */
  read(stretch: Stretch): number {
    if (this.depth >= LIMITS.nesting) {
      this.refuse('Commands are nested too deeply here');
      return stretch.end;
    }
    const isBlock = this.depth++ === 0 && !this.file.field;
    const input = new Input(stretch);
    const { text, end } = input;
    let literal = input.at;
    while (input.at < end) {
      const start = input.at++;
      const code = text.charCodeAt(start);
      if (code > 127 || !SPECIAL[code]) continue;
      if (code === 10) {
        const blank = text.charCodeAt(input.at) <= 32 && input.match(BLANK_LINES);
        if (isBlock && (blank || this.isLong(start))) break;
        if (!blank) continue;
        this.copy(input, literal, start);
        this.write(BREAK);
      } else {
        this.copy(input, literal, start);
        this.special(input, text[start], start);
      }
      literal = input.at;
      if (isBlock && (this.mustEnd || input.at - this.block.start > 4 * LONG_BLOCK)) break;
    }
    this.copy(input, literal, input.at);
    this.depth--;
    return input.at;
  }

  private isLong(lineEnd: number): boolean {
    const length = lineEnd - this.block.start;
    return length > LONG_BLOCK && (length > 2 * LONG_BLOCK || this.file.text[lineEnd - 1] === '.');
  }

  private readInto(flow: Flow, stretch: Stretch): string {
    const outer = this.flow;
    this.flow = flow;
    this.read(stretch);
    this.flow = outer;
    flow.finish();
    return tidy(flow.text).trim();
  }

  private copy(input: Input, start: number, end: number): void {
    if (start >= end || this.muted) return;
    if (input.source === this.file) this.flow.add(input.text.slice(start, end), start, end);
    else this.write(input.text.slice(start, end));
  }

  private special(input: Input, character: string, start: number): void {
    if (character === '{' || character === '}') return;
    if (character === '%' && !input.source.field) return this.comment(input, start);
    const outer = this.call;
    const inFile = input.source === this.file;
    const name = character === '\\' ? (input.match(NAME)?.[0] ?? '') : '';
    if (inFile) this.call = { name: detach(name), start, end: input.at };
    if (character === '$') readFormula(this, input, input.match(/\$/y) ? '$$' : '$');
    else if (name === '(' || name === '[') readFormula(this, input, `\\${name}`);
    else if (name) runCommand(this, input, name);
    else if (character === '~') this.write(' ');
    else if (character === '#' && input.stretch.args) this.parameter(input);
    else if (input.source.field) this.write(character);
    else if (character === '&') this.write(' ');
    if (inFile && !this.muted) this.block.markup.push(start, input.at);
    this.call = outer;
  }

  private parameter(input: Input): void {
    const argument = input.stretch.args![Number(input.match(/\d/y)?.[0]) - 1];
    if (argument) this.readExpansion(argument);
  }

  /** A comment swallows its line break, unless an empty line follows and ends the paragraph. */
  private comment(input: Input, start: number): void {
    const lineEnd = input.source.lineEnd(start);
    input.at = Math.min(lineEnd, input.end);
    if (input.source === this.file) this.block.markup.push(start, lineEnd + 1);
    if (this.depth > 1 || !this.isLong(lineEnd)) input.match(/\n(?![ \t\r]*\n)[ \t]*/y);
  }

  private refuse(cause: string): void {
    if (this.block.facts.at(-1)?.kind === 'problem') return;
    const message = `${cause}, so the rest of this command is skipped.`;
    this.emit({ kind: 'problem', code: 'limit', message, ...this.spanOfCall() });
  }
}
