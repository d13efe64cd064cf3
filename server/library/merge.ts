import type { Paper } from '../paper';
import { identityKeys, sameIdentifier, samePaper } from './identity';
import { mergePapers } from './merge-papers';
import type { SourceRecord } from './records';

/** Bounds the work on a title such as "Editorial", which thousands of works share. */
const MOST_COMPARISONS = 200;

/** The records that describe one paper. */
export interface Work {
  paper: Paper;
  /** The datasets that list it. Each has told its own papers apart, so only an identifier overrules it. */
  datasets: number[];
  /** Set once a later record has shown it to be the same as another work. */
  mergedInto?: Work;
}

export function finalWork(work: Work): Work {
  while (work.mergedInto) work = work.mergedInto;
  return work;
}

/** Sorts records into works. Those added first are preferred where they disagree. */
export class WorkMerger {
  /** A work is found under each title that it has had. */
  private readonly byKey = new Map<string, { work: Work; title: string }[]>();

  /** Pass the result through `finalWork` when all records are in. */
  add({ paper, draft }: SourceRecord, dataset?: number): Work {
    let work: Work = { paper, datasets: dataset === undefined ? [] : [dataset] };
    // Merged with a published paper of the same title, a draft's sentences would pass for published ones.
    if (draft) return work;
    const keys = identityKeys(paper);
    let known = false;
    for (const key of keys)
      for (const listed of this.byKey.get(key)?.slice(-MOST_COMPARISONS) ?? []) {
        const other = finalWork(listed.work);
        if (other === work) continue;
        const [ours, theirs] = [
          { ...work.paper, title: paper.title },
          { ...other.paper, title: listed.title },
        ];
        const toldApart = other.datasets.some((source) => work.datasets.includes(source));
        if (!(toldApart ? sameIdentifier : samePaper)(ours, theirs)) continue;
        work = known ? absorb(work, other) : absorb(other, work);
        known = true;
      }
    for (const key of keys) {
      const listed = this.byKey.get(key);
      if (!listed) this.byKey.set(key, [{ work, title: paper.title }]);
      else if (!listed.slice(-MOST_COMPARISONS).some((entry) => finalWork(entry.work) === work))
        listed.push({ work, title: paper.title });
    }
    return work;
  }
}

function absorb(kept: Work, other: Work): Work {
  kept.paper = mergePapers(kept.paper, other.paper);
  kept.datasets = [...new Set([...kept.datasets, ...other.datasets])];
  other.mergedInto = kept;
  return kept;
}
