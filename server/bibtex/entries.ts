import { isDeepStrictEqual } from 'node:util';
import type { MacroLookup } from '../latex/macros';
import { macrosOf } from '../latex/plain-text';
import { detach, withLineFeeds } from '../latex/source';
import type { Paper } from '../paper';
import type { Problem, Span } from '../problem';
import { cutChunks, type Item, readItems } from './items';
import { paperOf } from './paper';

export interface Entry extends Span {
  file: string;
  key: string;
  keySpan: Span;
  /** Further keys, from biblatex's `ids`. */
  aliases: readonly string[];
  /** Lower-case names to LaTeX source, with @string, crossref and xdata resolved. */
  fields: Readonly<Record<string, string>>;
  /** The same object for as long as the entry reads the same, so that caches can be keyed by it. */
  paper: Paper;
}

export interface EntryList {
  entries: Entry[];
  problems: Problem[];
}

/** The text of a .bib, and the offset at which it stands in its file. */
export interface BibText {
  file: string;
  text: string;
  offset?: number;
}

type Fields = Record<string, string>;
/** An item with what was last made of it. `own` holds for as long as the @strings are those of `edition`. */
type CachedItem = Item & {
  edition?: number;
  own?: Fields;
  fields?: Fields;
  preamble?: string;
  paper?: Paper;
};
type Placed = { item: CachedItem; offset: number };

const MONTHS = 'January February March April May June July August September October November December';
const NOT_INHERITED =
  /^(?:ids|crossref|xdata|xref|doi|eprint|abstract|subtitle|shorttitle|url|file|keywords|original-.*)$/;
const MOST_ANCESTORS = 16;
/** Strings made of strings could otherwise double in length with each line. */
const LONGEST_JOINED = 100_000;
const list = (text: string | undefined): string[] => text?.split(/[\s,]+/).filter(Boolean) ?? [];

function evaluate({ shape, values }: Item, strings: ReadonlyMap<string, string>): Fields {
  const fields: Fields = {};
  for (const { name, pieces } of shape.fields) {
    let value = '';
    // An unknown name is most often a word that lacks its braces.
    for (const piece of pieces)
      if (value.length < LONGEST_JOINED)
        value += typeof piece === 'number' ? values[piece] : (strings.get(piece.toLowerCase()) ?? piece);
    fields[name] ??= value;
  }
  return fields;
}

function inherit(own: Fields, find: (key: string) => Fields | undefined): Fields {
  const fields = { ...own };
  const parentsOf = (child: Fields): string[] => [...list(child.xdata), ...list(child.crossref)];
  const keys = parentsOf(own);
  for (let next = 0; next < Math.min(keys.length, MOST_ANCESTORS); next++) {
    const parent = find(keys[next]) ?? {};
    const isData = list(own.xdata).includes(keys[next]);
    for (const [name, value] of Object.entries(parent))
      if (isData || !NOT_INHERITED.test(name)) fields[name] ??= value;
    if (parent.title && !isData) fields.booktitle ??= parent.title;
    keys.push(...parentsOf(parent));
  }
  return own.ids || !fields.ids ? fields : { ...fields, ids: '' };
}

function sameFields(a: Fields, b: Fields | undefined): boolean {
  const names = Object.keys(a);
  return (
    a === b || (!!b && names.length === Object.keys(b).length && names.every((name) => a[name] === b[name]))
  );
}

/** Reads the .bib files of one manuscript together. After an edit it parses only the entries that changed. */
export class BibReader {
  private chunks = new Map<string, CachedItem[]>();
  private definitions: Item[] = [];
  private edition = 0;
  /** Kept as one string while its text is the same, so that comparing it for each entry takes no time. */
  private preamble = '';

  /** Entries that were `restored` from an earlier session keep their papers too, where they read the same. */
  read(bibs: readonly BibText[], restored?: ReadonlyMap<string, Entry>): EntryList[] {
    const files = this.parse(bibs);
    const items = files.flat().map(({ item }) => item);
    const preamble = this.evaluateAll(items);
    const defined = macrosOf(preamble);
    const macros: MacroLookup | undefined = defined.size > 0 ? (name) => defined.get(name) : undefined;
    let byKey: Map<string, Fields | undefined> | undefined;
    const find = (key: string): Fields | undefined =>
      (byKey ??= new Map(items.toReversed().map((item) => [item.key.toLowerCase(), item.own]))).get(
        key.toLowerCase(),
      );
    return files.map((placed, position) => {
      const { file } = bibs[position];
      const result: EntryList = { entries: [], problems: [] };
      for (const { item, offset } of placed) {
        if (item.fault) result.problems.push(problemOf(file, item, offset));
        if (!item.key) continue;
        const own = item.own!;
        const fields = own.crossref || own.xdata ? inherit(own, find) : own;
        if (!sameFields(fields, item.fields) || preamble !== item.preamble) {
          const [paper, known] = [paperOf(item.type, fields, macros), restored?.get(item.key)?.paper];
          Object.assign(item, {
            fields,
            preamble,
            paper: known && isDeepStrictEqual(paper, known) ? known : paper,
          });
        }
        const keyStart = offset + item.keyStart;
        result.entries.push({
          file,
          key: item.key,
          start: offset + item.start,
          end: offset + item.end,
          keySpan: { start: keyStart, end: keyStart + item.key.length },
          aliases: list(fields.ids),
          fields: item.fields!,
          paper: item.paper!,
        });
      }
      return result;
    });
  }

  private parse(bibs: readonly BibText[]): Placed[][] {
    const earlier = this.chunks;
    this.chunks = new Map();
    return bibs.map(({ text, offset = 0 }) =>
      cutChunks(text).flatMap(({ start, end }) => {
        const chunk = detach(text.slice(start, end).trimEnd());
        const items = this.chunks.get(chunk) ?? earlier.get(chunk) ?? readItems(withLineFeeds(chunk));
        this.chunks.set(chunk, items);
        return items.map((item) => ({ item, offset: offset + start }));
      }),
    );
  }

  /** Gives each item its own fields, with the @strings defined before it, and returns the text of the preambles. */
  private evaluateAll(items: CachedItem[]): string {
    const definitions = items.filter(({ type }) => type === 'string' || type === 'preamble');
    const changed = definitions.some((item, position) => item !== this.definitions[position]);
    if (changed || definitions.length !== this.definitions.length) this.edition++;
    this.definitions = definitions;
    const strings = new Map(MONTHS.split(' ').map((month) => [month.slice(0, 3).toLowerCase(), month]));
    let preamble = '';
    for (const item of items) {
      if (item.edition !== this.edition) [item.own, item.edition] = [evaluate(item, strings), this.edition];
      if (item.type === 'string')
        for (const [name, value] of Object.entries(item.own!)) strings.set(name, value);
      if (item.type === 'preamble') preamble += `${item.own!.preamble ?? ''}\n`;
    }
    return (this.preamble = preamble === this.preamble ? this.preamble : preamble);
  }
}

function problemOf(file: string, item: Item, offset: number): Problem {
  const subject = item.key ? `The entry "${item.key}"` : `This @${item.type}`;
  return {
    file,
    code: 'broken-entry',
    severity: 'error',
    message: `${subject} is broken: ${item.fault}.`,
    start: offset + item.start,
    end: offset + item.keyStart + item.key.length,
  };
}

/** The entries of one .bib text. A broken entry gives a problem, and keeps the fields that can be read. */
export function readBib(file: string, text: string): EntryList {
  return new BibReader().read([{ file, text }])[0];
}
