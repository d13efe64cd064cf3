import { identityKeys, samePaper } from '../../library/identity';
import type { Entry, Manuscript } from '../../project/manuscript';

/** Hundreds of entries may be titled "Editorial"; comparing them all would take quadratic time. */
const MOST_NAMESAKES = 50;

/** Finds the entries that describe one paper, in one state of a bibliography. */
class Twins {
  private readonly byIdentity = new Map<string, Entry[]>();
  private readonly found = new Map<Entry, Entry[]>();

  constructor(entries: Manuscript['entries']) {
    for (const entry of new Set(entries.values()))
      for (const identity of identityKeys(entry.paper)) {
        const namesakes = this.byIdentity.get(identity);
        if (!namesakes) this.byIdentity.set(identity, [entry]);
        else if (namesakes.length < MOST_NAMESAKES) namesakes.push(entry);
      }
  }

  of(entry: Entry): Entry[] {
    if (!this.found.has(entry)) {
      const namesakes = new Set(
        identityKeys(entry.paper).flatMap((identity) => this.byIdentity.get(identity) ?? []),
      );
      this.found.set(
        entry,
        [...namesakes].filter((other) => other !== entry && samePaper(entry.paper, other.paper)),
      );
    }
    return this.found.get(entry)!;
  }
}

const twins = new WeakMap<Manuscript['entries'], Twins>();

/** The other entries for the same paper. */
export function twinsOf(entry: Entry, entries: Manuscript['entries']): Entry[] {
  if (!twins.has(entries)) twins.set(entries, new Twins(entries));
  return twins.get(entries)!.of(entry);
}
