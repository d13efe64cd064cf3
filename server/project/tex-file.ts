import type { Block } from '../latex/facts';
import type { Flow } from '../latex/flow';
import { sameMacro } from '../latex/macros';
import { Reader } from '../latex/reader';
import { Source, withLineFeeds } from '../latex/source';
import type { MacroTable } from './macro-table';
import type { Citation } from './manuscript';
import type { Run } from './run';

/** All that a walk needs of most blocks. It is copied to their places, since a book's blocks fit no CPU cache. */
interface Outline extends Pick<Block, 'start' | 'end' | 'prose'> {
  citeCount: number;
  hasFacts: boolean;
}

/** A block at its place in a manuscript. A walk updates the places for which something before them has changed. */
export interface Place extends Outline {
  file: string;
  block: Block;
  /** Add this to each of the block's offsets. */
  shift: number;
  /** The state of the macros under which the block was last found valid. */
  state: object;
  /** The last running text before it. */
  earlier: Flow | undefined;
  /** How many sections and citations come before it. */
  sections: number;
  citations: number;
  /** After \end{document} or \endinput. */
  ignored: boolean;
  /** The citations that the block last gave, and where it stood then. */
  made:
    (Pick<Place, 'shift' | 'earlier' | 'sections'> & { heading?: string; citations: Citation[] }) | undefined;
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

export const startOf = ({ start, shift }: Place): number => start + shift;

function holds({ uses }: Block, table: MacroTable): boolean {
  for (const [name, macro] of uses) if (!sameMacro(macro, table.lookup(name))) return false;
  return true;
}

function placeOf(file: string, block: Block, state: object): Place {
  return {
    file,
    block,
    start: block.start,
    end: block.end,
    prose: block.prose,
    citeCount: block.cites.length,
    hasFacts: block.facts.length > 0,
    shift: 0,
    state,
    earlier: undefined,
    sections: 0,
    citations: 0,
    ignored: false,
    made: undefined,
  };
}

/** The blocks of one LaTeX file. A block is read again only when its text, or a macro that it uses, has changed. */
export class TexFile {
  places: Place[] = [];
  private runs: Run[] = [];
  private given = '';
  private text = '';

  constructor(private readonly file: string) {}

  /** `visit` applies each run's definitions and includes to `table`, before the next run is read. */
  read(given: string, table: MacroTable, visit: (run: Run) => void): void {
    if (given !== this.given) this.edit(withLineFeeds((this.given = given)));
    let kept = 0;
    while (kept < this.runs.length && this.runs[kept].state === table.state) visit(this.runs[kept++]);
    if (kept === 0 || kept < this.runs.length) this.readAfter(this.runs.slice(0, kept), table, visit);
  }

  private readAfter(runs: Run[], table: MacroTable, visit: (run: Run) => void): void {
    const { file, text, places: reusable } = this;
    const source = new Source(text);
    const places: Place[] = [];
    for (const run of runs) for (const place of run.places) places.push(place);
    let first = places.length;
    for (let at = runs.at(-1)?.end ?? 0, next = first; at < text.length || places.length === 0;) {
      while (next < reusable.length && startOf(reusable[next]) < at) next++;
      let place = reusable[next];
      const { state } = table;
      if (!place || startOf(place) !== at || (place.state !== state && !holds(place.block, table)))
        place = placeOf(file, new Reader(source, at, table.lookup).readBlock(), state);
      place.state = state;
      places.push(place);
      at = place.end + place.shift;
      if (!place.hasFacts && at < text.length) continue;
      runs.push({
        places: places.slice(first),
        last: place,
        facts: place.block.facts,
        end: at,
        state,
        passed: undefined,
      });
      first = places.length;
      visit(runs.at(-1)!);
    }
    [this.places, this.runs] = [places, runs];
  }

  /** Keeps the blocks that depend on no part of what was edited, and moves those after it. */
  private edit(text: string): void {
    const shorter = Math.min(text.length, this.text.length);
    const prefix = sharedLength(text, this.text, shorter, false);
    const suffixStart = this.text.length - sharedLength(text, this.text, shorter - prefix, true);
    this.places = this.places.filter((place) => {
      if (place.block.reach + place.shift < prefix) return true;
      if (startOf(place) < suffixStart || this.text === '') return false;
      place.shift += text.length - this.text.length;
      return true;
    });
    [this.text, this.runs] = [text, []];
  }
}
