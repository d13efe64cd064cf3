import type { Block } from '../latex/facts';
import { sameMacro } from '../latex/macros';
import { Reader } from '../latex/reader';
import { Source } from '../latex/source';
import type { MacroTable } from './macro-table';

/** A block in the present text: add `shift` to each of its offsets. */
export interface PlacedBlock {
  block: Block;
  shift: number;
  /** The state of the macros under which the block was last found valid. */
  state: object;
}

/** How many characters at the start (or, `fromEnd`, at the end) two texts share, up to `limit`. */
function sharedLength(a: string, b: string, limit: number, fromEnd: boolean): number {
  const part = (text: string, from: number, to: number): string =>
    fromEnd ? text.slice(text.length - to, text.length - from) : text.slice(from, to);
  let length = 0;
  for (const step of [16384, 256, 1])
    while (length + step <= limit && part(a, length, length + step) === part(b, length, length + step))
      length += step;
  return length;
}

function holds({ uses }: Block, table: MacroTable): boolean {
  for (const [name, macro] of uses) if (!sameMacro(macro, table.lookup(name))) return false;
  return true;
}

/** The blocks of one LaTeX file. A block is read again only when its text, or a macro that it uses, has changed. */
export class TexFile {
  private text = '';
  private blocks: PlacedBlock[] = [];

  /** Lazy, since the caller applies each block's definitions and includes to `table` before taking the next. */
  *read(text: string, table: MacroTable): Generator<PlacedBlock> {
    const reusable = text === this.text ? this.blocks : this.survivors(text);
    const source = new Source(text);
    const blocks: PlacedBlock[] = [];
    const startOf = (placed?: PlacedBlock): number => (placed ? placed.block.start + placed.shift : Infinity);
    for (let at = 0, next = 0; at < text.length || blocks.length === 0;) {
      while (startOf(reusable[next]) < at) next++;
      let placed = reusable[next];
      if (startOf(placed) !== at || (placed.state !== table.state && !holds(placed.block, table)))
        placed = { block: new Reader(source, at, table.lookup).readBlock(), shift: 0, state: table.state };
      placed.state = table.state;
      blocks.push(placed);
      at = placed.block.end + placed.shift;
      yield placed;
    }
    [this.text, this.blocks] = [text, blocks];
  }

  /** The blocks that depend on no part of what was edited, at their new places. */
  private survivors(text: string): PlacedBlock[] {
    const shorter = Math.min(text.length, this.text.length);
    const prefix = sharedLength(text, this.text, shorter, false);
    const suffixStart = this.text.length - sharedLength(text, this.text, shorter - prefix, true);
    const growth = text.length - this.text.length;
    const survivors: PlacedBlock[] = [];
    for (const placed of this.blocks) {
      const { block, shift, state } = placed;
      if (block.reach + shift < prefix) survivors.push(placed);
      else if (block.start + shift >= suffixStart && block.end > block.start)
        survivors.push({ block, shift: shift + growth, state });
    }
    return survivors;
  }
}
