import type { Home } from '../../home';
import type { Job } from '../../job';
import { mergePapers } from '../../library/merge-papers';
import { ensureWritable } from '../../library/write';
import { counted } from '../../wording';
import { OfflineError } from '../http';
import type { Catalogue } from './catalogue';
import { Expansion, type Standing } from './expansion';
import { Findings } from './findings';
import { openAlex } from './openalex';
import { hasIdentifier, maySendTitle, type Seed } from './seeds';
import { semanticScholar } from './semantic-scholar';
import { ServiceStopped } from './service';
import { semanticScholarKey } from './settings';

export interface ServiceSummary {
  service: string;
  references: number;
  found: number;
  unknown: number;
  abstracts: number;
  abstractsWithheld: number;
  referenceListsWithheld: number;
  /** Why the service was left before the end. Running again goes on from there. */
  stopped?: string;
}

function summarise(service: string, standings: Standing[], stopped?: string): ServiceSummary {
  const count = (test: (standing: Standing) => unknown): number => standings.filter(test).length;
  return {
    service,
    references: standings.length,
    found: count(({ record }) => record),
    unknown: count(({ asked, record }) => asked && !record),
    abstracts: count(({ abstract }) => abstract === 'found'),
    abstractsWithheld: count(({ abstract }) => abstract === 'withheld'),
    referenceListsWithheld: count(({ referencesWithheld }) => referencesWithheld),
    stopped,
  };
}

export function describeService(summary: ServiceSummary): string {
  const { service, references, found, unknown, abstracts, abstractsWithheld, referenceListsWithheld } =
    summary;
  const withheld = [
    abstractsWithheld && counted(abstractsWithheld, 'abstract'),
    referenceListsWithheld && counted(referenceListsWithheld, 'reference list'),
  ].filter(Boolean);
  const left = references - found - unknown;
  return [
    `${service} knows ${found} of ${counted(references, 'reference')}, ${abstracts} with an abstract.`,
    withheld.length && `Publishers withhold ${withheld.join(' and ')}.`,
    left && `${left} not looked up yet.`,
    summary.stopped,
  ]
    .filter(Boolean)
    .join(' ');
}

/**
 * Looks references up in OpenAlex, and in Semantic Scholar when the user has a key. The caller has their consent.
 * Whatever ends the run, what was fetched is in the library.
 */
export async function expandLibrary(
  home: Home,
  references: readonly Seed[],
  { abstracts = false }: { abstracts?: boolean },
  job: Job,
): Promise<ServiceSummary[]> {
  const summaries: ServiceSummary[] = [];
  async function consult(catalogue: Catalogue, seeds: readonly Seed[]): Promise<Standing[]> {
    const findings = await Findings.open(home, catalogue.name, job);
    const expansion = new Expansion(catalogue, findings, job);
    let stopped: string | undefined;
    try {
      await expansion.run(seeds, { grow: !abstracts });
    } catch (error) {
      // When the first service is out of reach, the machine is taken to be offline.
      if (error instanceof OfflineError && !summaries.length)
        throw new OfflineError(
          `${error.message} Check the connection or the proxy; everything else works offline.`,
        );
      if (!(error instanceof ServiceStopped || error instanceof OfflineError)) throw error;
      stopped = error.message;
    } finally {
      await findings.save();
    }
    const standings = seeds.map((seed) => expansion.standing(seed));
    summaries.push(summarise(catalogue.name, standings, stopped));
    return standings;
  }

  await ensureWritable(home, job);
  const seeds = references.filter(({ paper }) => hasIdentifier(paper) || maySendTitle(paper));
  const standings = await consult(openAlex(job.signal), seeds);
  for (const { record } of standings)
    if (record?.paper.retracted)
      job.report({ type: 'warning', message: `Retracted, says OpenAlex: "${record.paper.title}"` });

  const key = semanticScholarKey();
  if (key) {
    const wanted = abstracts
      ? standings.filter(({ seed, abstract }) => abstract !== 'found' && !seed.paper.abstract)
      : standings;
    // With the DOIs that OpenAlex gave, a batch does the work of many searches.
    const informed = wanted.map(({ seed, record }) => ({
      ...seed,
      paper: record ? mergePapers(seed.paper, record.paper) : seed.paper,
    }));
    if (informed.length) await consult(semanticScholar(key, job.signal), informed);
  }
  return summaries;
}
