import type { Job } from '../../job';
import { identityKeys, sameIdentifier, samePaper } from '../../library/identity';
import type { SourceRecord } from '../../library/records';
import { isPreprint } from '../../library/versions';
import { surname, type Paper } from '../../paper';
import type { Catalogue, Listing } from './catalogue';
import type { Findings } from './findings';
import { hasIdentifier, maySendTitle, type Seed } from './seeds';
import { QuestionRefused } from './service';

/** How many citing papers are fetched for a reference that is cited, and for one that is only listed. */
const MOST_CITING = { cited: 200, listed: 25 };

/** What a service said about one reference. Without a record, it does not know the paper. */
interface Identity {
  record?: SourceRecord;
  abstract?: 'found' | 'withheld' | 'none';
}

interface Growth {
  mostCiting: number;
  references: 'found' | 'withheld';
}

export interface Standing extends Identity {
  seed: Seed;
  asked: boolean;
  referencesWithheld: boolean;
}

const identityQuestion = (paper: Paper): string =>
  `paper ${identityKeys(paper).join(' ')} ${surname(paper.authors[0] ?? '')} ${paper.year}`;
const growthQuestion = ({ id }: SourceRecord): string => `neighbourhood ${id}`;

/** A search can be confidently wrong, so its hit must agree in title, author and year. */
function verified(paper: Paper, listings: readonly Listing[]): Listing | undefined {
  const same = listings.filter(
    ({ record: { paper: found } }) =>
      sameIdentifier(paper, found) ||
      (maySendTitle(paper) && found.authors.length && found.year && samePaper(paper, found)),
  );
  return same.find(({ record }) => !isPreprint(record.paper)) ?? same[0];
}

/** Looks references up in one catalogue, and fetches the papers around them. */
export class Expansion {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly findings: Findings,
    private readonly job: Job,
  ) {}

  /** A budget may end the run anywhere, so cited papers go first, and among them those that need no search. */
  async run(seeds: readonly Seed[], { grow }: { grow: boolean }): Promise<void> {
    const ordered = seeds.toSorted((a, b) => b.timesCited - a.timesCited);
    let done = 0;
    for (const cited of [true, false]) {
      const tier = ordered.filter(({ timesCited }) => timesCited > 0 === cited).map(({ paper }) => paper);
      this.report(done, seeds.length);
      await this.identifyInBatches(tier.filter((paper) => hasIdentifier(paper) && !this.identityOf(paper)));
      for (const paper of tier.toSorted(
        (a, b) => Number(!this.identityOf(a)) - Number(!this.identityOf(b)),
      )) {
        await this.unlessRefused(paper, async () => {
          if (!this.identityOf(paper) && maySendTitle(paper))
            await this.keep(paper, verified(paper, await this.catalogue.byTitle(paper.title)));
          const record = this.identityOf(paper)?.record;
          if (record && grow) await this.grow(record, cited ? MOST_CITING.cited : MOST_CITING.listed);
        });
        this.report(++done, seeds.length);
      }
    }
  }

  standing(seed: Seed): Standing {
    const identity = this.identityOf(seed.paper);
    const growth = identity?.record && this.findings.answer<Growth>(growthQuestion(identity.record));
    return {
      seed,
      ...identity,
      asked: Boolean(identity),
      referencesWithheld: growth?.references === 'withheld',
    };
  }

  private report(done: number, total: number): void {
    this.job.report({ type: 'progress', task: `Asking ${this.catalogue.name}`, done, total });
  }

  private identityOf(paper: Paper): Identity | undefined {
    return this.findings.answer(identityQuestion(paper));
  }

  private async identifyInBatches(papers: readonly Paper[]): Promise<void> {
    const { batchSize } = this.catalogue;
    for (let start = 0; start < papers.length; start += batchSize)
      await this.identify(papers.slice(start, start + batchSize));
  }

  private async identify(papers: readonly Paper[]): Promise<void> {
    let listings: Listing[] = [];
    try {
      listings = await this.catalogue.byIdentifier(papers);
    } catch (error) {
      if (!(error instanceof QuestionRefused)) throw error;
      // One malformed identifier spoils its batch. Halving finds it, and it goes by title.
      const half = papers.length >> 1;
      if (half) return this.identify(papers.slice(0, half)).then(() => this.identify(papers.slice(half)));
    }
    for (const paper of papers) {
      const listing = verified(paper, listings);
      if (listing || !maySendTitle(paper)) await this.keep(paper, listing);
    }
  }

  private keep(paper: Paper, listing: Listing | undefined): Promise<void> {
    if (!listing) return this.findings.add(identityQuestion(paper), {}, {});
    const { record, citations, abstractWithheld } = listing;
    const { abstract, ...brief } = record.paper;
    const identity: Identity = {
      record: { id: record.id, paper: brief },
      abstract: abstract ? 'found' : abstractWithheld ? 'withheld' : 'none',
    };
    return this.findings.add(identityQuestion(paper), identity, { records: [record], citations });
  }

  private async grow(record: SourceRecord, mostCiting: number): Promise<void> {
    const question = growthQuestion(record);
    if ((this.findings.answer<Growth>(question)?.mostCiting ?? 0) >= mostCiting) return;
    const found = await this.catalogue.neighbourhood(record, mostCiting);
    const growth: Growth = { mostCiting, references: found.referencesWithheld ? 'withheld' : 'found' };
    await this.findings.add(question, growth, found);
  }

  private async unlessRefused(paper: Paper, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof QuestionRefused)) throw error;
      this.job.report({ type: 'warning', message: `Skipped "${paper.title}": ${error.message}` });
    }
  }
}
