import { setImmediate } from 'node:timers/promises';
import type { BibText, Entry, EntryList } from '../bibtex/entries';
import type { Paper } from '../paper';
import type { Span } from '../problem';
import type { EntryStore } from '../project/bibliography';
import { readArrays } from '../recommend/index/array-file';
import { bibCacheFile, revisionOf, writeBibCache } from '../recommend/index/bib-cache';
import { type PackedTexts, textAt, TextPacker } from '../recommend/index/packed-texts';

/** A shorter bibliography is parsed in a few milliseconds. */
const FEWEST_CHARACTERS = 100_000;
/** Each change to the .bib puts the writing off by this long. */
const WRITE_AFTER_MS = 3000;
const SLICE = 250;

type Row = [key: string, start: number, end: number, keyStart: number, aliases: readonly string[], Paper];
type Outline = { count: number; problems: EntryList['problems'] }[];

interface Stored {
  revision: string;
  /** As JSON: the outline, and for each slice of entries their rows and then each one's fields. */
  texts: PackedTexts;
}

/** Its fields are most of the file, and are unpacked only for the few features that read them. */
class StoredEntry implements Entry {
  readonly key: string;
  readonly start: number;
  readonly end: number;
  readonly keySpan: Span;
  readonly aliases: readonly string[];
  readonly paper: Paper;
  private unpacked?: Entry['fields'];

  constructor(
    readonly file: string,
    row: Row,
    private readonly texts: PackedTexts,
    private readonly index: number,
  ) {
    const [key, start, end, keyStart, aliases, paper] = row;
    [this.key, this.start, this.end, this.aliases, this.paper] = [key, start, end, aliases, paper];
    this.keySpan = { start: keyStart, end: keyStart + key.length };
  }

  get fields(): Entry['fields'] {
    return (this.unpacked ??= JSON.parse(textAt(this.texts, this.index)) as Entry['fields']);
  }
}

const rowOf = ({ key, start, end, keySpan, aliases, paper }: Entry): Row => [
  key,
  start,
  end,
  keySpan.start,
  aliases,
  paper,
];

/** In slices, with requests answered between them. */
async function pack(lists: readonly EntryList[]): Promise<PackedTexts> {
  const outline: Outline = lists.map(({ entries, problems }) => ({ count: entries.length, problems }));
  const packer = new TextPacker();
  packer.add(JSON.stringify(outline));
  for (const { entries } of lists)
    for (let first = 0; first < entries.length; first += SLICE) {
      const slice = entries.slice(first, first + SLICE);
      packer.add(JSON.stringify(slice.map(rowOf)));
      for (const { fields } of slice) packer.add(JSON.stringify(fields));
      await setImmediate();
    }
  return packer.finish();
}

function unpack(texts: PackedTexts, bibs: readonly BibText[]): EntryList[] {
  let index = 0;
  return (JSON.parse(textAt(texts, index)) as Outline).map(({ count, problems }, position) => {
    const entries: Entry[] = [];
    while (entries.length < count)
      for (const row of JSON.parse(textAt(texts, ++index)) as Row[])
        entries.push(new StoredEntry(bibs[position].file, row, texts, ++index));
    return { entries, problems };
  });
}

const isLarge = (bibs: readonly BibText[]): boolean =>
  bibs.reduce((sum, { text }) => sum + text.length, 0) >= FEWEST_CHARACTERS;

const revisionOfBibs = (bibs: readonly BibText[]): string =>
  revisionOf(bibs.flatMap(({ file, offset = 0, text }) => [file, String(offset), text]));

/** Keeps the parsed entries of large bibliographies on disk, from one session to the next. */
export class EntryCache implements EntryStore {
  private readonly unwritten = new Map<string, { bibs: readonly BibText[]; lists: readonly EntryList[] }>();
  private timer?: NodeJS.Timeout;
  private writing = Promise.resolve();

  constructor(private readonly folder: string) {}

  load(root: string, bibs: readonly BibText[]): EntryList[] | undefined {
    if (!isLarge(bibs)) return undefined;
    const stored = readArrays<Stored>(this.fileOf(root), revisionOfBibs(bibs));
    return stored && unpack(stored.texts, bibs);
  }

  save(root: string, bibs: readonly BibText[], lists: readonly EntryList[]): void {
    if (!isLarge(bibs)) return;
    this.unwritten.set(root, { bibs, lists });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), WRITE_AFTER_MS).unref();
  }

  /** Resolves once all that was saved is on disk. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    return (this.writing = this.writing.then(async () => {
      for (const [root, { bibs, lists }] of this.unwritten) {
        this.unwritten.delete(root);
        const stored: Stored = { revision: revisionOfBibs(bibs), texts: await pack(lists) };
        await writeBibCache(this.fileOf(root), stored);
      }
    }));
  }

  private fileOf(root: string): string {
    return bibCacheFile(this.folder, root, 'entries');
  }
}
