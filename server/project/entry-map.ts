import type { Entry } from '../bibtex/entries';

/** Entries by key and alias. As in BibTeX, the first entry with a key wins; a .bib wins over its .bbl. */
export class EntryMap extends Map<string, Entry> {
  private byLowerCase?: Map<string, Entry>;

  /** With `anyCase`, a .bib entry is found however its key is capitalised, as BibTeX does and biber does not. */
  constructor(
    private readonly fromBibs: readonly Entry[],
    bibitems: readonly Entry[],
    readonly anyCase: boolean,
  ) {
    super();
    const citable = [...fromBibs, ...bibitems].filter(({ paper }) => paper.type !== 'xdata');
    for (const entry of citable) if (!super.has(entry.key)) this.set(entry.key, entry);
    for (const entry of citable)
      for (const alias of entry.aliases) if (!super.has(alias)) this.set(alias, entry);
  }

  override get(key: string): Entry | undefined {
    const exact = super.get(key);
    if (exact || !this.anyCase) return exact;
    this.byLowerCase ??= new Map(this.fromBibs.toReversed().map((entry) => [entry.key.toLowerCase(), entry]));
    return this.byLowerCase.get(key.toLowerCase());
  }

  override has(key: string): boolean {
    return this.get(key) !== undefined;
  }
}
