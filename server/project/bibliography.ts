import { BibitemReader } from '../bibtex/bibitems';
import { BibReader, type BibText, type Entry, type EntryList } from '../bibtex/entries';
import type { MacroLookup } from '../latex/macros';
import type { Problem } from '../problem';
import { EntryMap } from './entry-map';
import type { Origin } from './origins';
import type { Walk } from './walk';

/** Keeps what the .bib texts of a root were parsed to, beyond one session. */
export interface EntryStore {
  /** Undefined unless exactly these texts were saved last. */
  load(root: string, bibs: readonly BibText[]): readonly EntryList[] | undefined;
  save(root: string, bibs: readonly BibText[], lists: readonly EntryList[]): void;
}

interface Parsed {
  origins: Origin[];
  /** The entries of each origin. */
  lists: Entry[][];
  entries: EntryMap;
  problems: Problem[];
}

const usesBibtex = ({ packages, declarations }: Walk): boolean =>
  packages.get('biblatex')?.some((option) => option.startsWith('backend=bibtex')) ??
  !declarations.some(({ command }) => command.startsWith('add'));

function sameTexts(a: Origin[], b: Origin[]): boolean {
  const same = ({ file, offset, text }: Origin, at: number): boolean =>
    file === b[at].file && offset === b[at].offset && text === b[at].text;
  return a.length === b.length && a.every(same);
}

/** Reads the bibliographies of one manuscript, again and again as they change. */
export class Bibliographies {
  private readonly bibReader = new BibReader();
  private readonly bibitemReader = new BibitemReader();
  private last?: Parsed;
  private lastBibs?: { origins: Origin[]; lists: readonly EntryList[] };
  private isRestored = false;

  constructor(
    private readonly root: string,
    private readonly store?: EntryStore,
  ) {}

  read(origins: Origin[], walk: Walk, macros: MacroLookup): Parsed {
    const anyCase = usesBibtex(walk);
    const { last } = this;
    if (
      last?.entries.anyCase === anyCase &&
      sameTexts(origins, last.origins) &&
      this.bibitemReader.holdsUnder(macros)
    )
      return last;
    const isItems = ({ format }: Origin): boolean => format === 'bibitems';
    const bibs = [...this.readBibs(origins.filter((origin) => !isItems(origin)))];
    const items = this.bibitemReader.read(origins.filter(isItems), macros);
    const problems = bibs.flatMap((bib) => bib.problems);
    const fromBibs = bibs.flatMap((bib) => bib.entries);
    const entries = new EntryMap(fromBibs, items.flat(), anyCase);
    const lists = origins.map((origin) => (isItems(origin) ? items.shift()! : bibs.shift()!.entries));
    return (this.last = { origins, lists, entries, problems });
  }

  private readBibs(bibs: Origin[]): readonly EntryList[] {
    // Typing above a thebibliography moves that, and leaves the .bib files as they are.
    if (this.lastBibs && sameTexts(bibs, this.lastBibs.origins)) return this.lastBibs.lists;
    const stored = this.last ? undefined : this.store?.load(this.root, bibs);
    const lists = stored ?? this.bibReader.read(bibs, this.isRestored ? this.last?.entries : undefined);
    this.isRestored = !!stored;
    if (!stored) this.store?.save(this.root, bibs, lists);
    this.lastBibs = { origins: bibs, lists };
    return lists;
  }
}
