import { distance } from 'fastest-levenshtein';
import { parseIdentifier } from '../../library/identifiers';
import { type Entry, type Manuscript, PLACEHOLDER_KEY } from '../../project/manuscript';
import { citedKeys } from '../keys';
import { type Finding, finding } from './finding';

const MOST_NEAR_KEYS = 3;

/** The entries that a key most likely meant: the one with that identifier, or those a few letters away. */
export function nearestEntries(key: string, { entries }: Manuscript): Entry[] {
  const identifier = parseIdentifier(key);
  const all = [...new Set(entries.values())];
  if (identifier)
    return all.filter(({ paper }) =>
      'doi' in identifier ? paper.doi === identifier.doi : paper.arxiv === identifier.arxiv,
    );
  const typed = key.toLowerCase();
  const allowed = Math.max(1, Math.floor(key.length / 4));
  return all
    .filter((entry) => Math.abs(entry.key.length - key.length) <= allowed)
    .map((entry) => ({ entry, edits: distance(typed, entry.key.toLowerCase()) }))
    .filter(({ edits }) => edits <= allowed)
    .sort((a, b) => a.edits - b.edits)
    .slice(0, MOST_NEAR_KEYS)
    .map(({ entry }) => entry);
}

export function undefinedKeys(manuscript: Manuscript): Finding[] {
  return citedKeys(manuscript)
    .filter(
      ({ key, citation }) =>
        manuscript.undefinedKeys.has(key) && !citation.unclosed && !PLACEHOLDER_KEY.test(key),
    )
    .map((use) => finding(use, 'undefined-key', 'error', `No entry has the key ${use.key}.`));
}
