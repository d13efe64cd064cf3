// Faults in the papers that a manuscript cites. What it does not cite is left in peace.
import { isPreprint, isPublished, publishedDoi } from '../../library/versions';
import type { Paper } from '../../paper';
import type { Entry, Manuscript } from '../../project/manuscript';
import { citedKeys, type KeyUse } from '../keys';
import { type Finding, finding } from './finding';
import { twinsOf } from './twins';

/** The library's record of the paper with a key, where it has one. */
export type KnownPaper = (key: string) => Paper | undefined;

/** Publishers mark the title, and reference managers pass that on to the .bib. */

const isUnreviewed = ({ type = '' }: Paper): boolean => /report|thesis|misc|online/.test(type);

function publishedVersion(use: KeyUse, twins: Entry[], known?: Paper): Finding | undefined {
  const twin = twins.find(({ paper }) => isPublished(paper) && !isUnreviewed(paper));
  // The library's venues may be misread from print, so its word counts only with a DOI or an entry type.
  const sure = known && isPublished(known) && (publishedDoi(known) || (known.type && !isUnreviewed(known)));
  const paper = twin?.paper ?? (sure ? known : undefined);
  if (!paper) return undefined;
  const outlet = [paper.venue ?? `doi:${paper.doi}`, paper.year].filter(Boolean).join(', ');
  const message = `${use.key} is a preprint. It has been published (${outlet})${twin ? `, and is in your .bib as ${twin.key}` : ''}.`;
  return {
    ...finding(use, 'preprint-published', 'warning', message),
    fix: {
      title: 'Cite the published version throughout',
      choice: { kind: 'replaceKey', key: twin?.key, paper },
    },
  };
}

function duplicate(use: KeyUse, { key, paper }: Entry): Finding {
  return {
    ...finding(
      use,
      'duplicate-paper',
      'warning',
      `${use.key} is the same paper as ${key}, so it will be listed twice.`,
    ),
    fix: { title: `Cite ${key} throughout`, choice: { kind: 'replaceKey', key, paper } },
  };
}

/** A retraction is marked at every citation; the other faults once, at the first. */
export function citedPapers(manuscript: Manuscript, knownPaper: KnownPaper): Finding[] {
  const { entries } = manuscript;
  const retracted = new Map<Entry, boolean>();
  const findings: Finding[] = [];
  const kept = new Set<Entry>();
  for (const use of citedKeys(manuscript)) {
    const entry = entries.get(use.key);
    if (!entry) continue;
    if (!retracted.has(entry)) {
      const known = knownPaper(entry.key);
      retracted.set(entry, Boolean(known?.retracted) || Boolean(entry.paper.retracted));
      const twins = twinsOf(entry, entries);
      const earlier = twins.find((twin) => kept.has(twin));
      const fault =
        (isPreprint(entry.paper) && publishedVersion(use, twins, known)) ||
        (earlier && duplicate(use, earlier));
      if (fault) findings.push(fault);
      else kept.add(entry);
    }
    if (retracted.get(entry))
      findings.push(finding(use, 'retracted-paper', 'warning', `${use.key} has been retracted.`));
  }
  return findings;
}
