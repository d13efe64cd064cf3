// Measures drafted sentences, with the library of AUTOCITE_HOME.
// usage: bench:sentences -- validation [COUNT]          a split of the library, to develop on
//        bench:sentences -- queries NETWORK_FOLDER      the network's sentence task, to report
//        bench:sentences -- sample NETWORK_OR_REPLAY_FOLDER SEED    100 random drafts with their evidence, to grade
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loadNetworks } from '../model/networks';
import { CITE, OTHER } from '../model/text/markers';
import type { Networks } from '../model/types';
import { tally } from '../server/compose/counting';
import type { DraftRequest } from '../server/compose/draft';
import { draftSentences } from '../server/compose/sentences';
import { queryCases, shuffled, titleCases, validationCases, type Case } from './sentences/cases';

const SAMPLE_SIZE = 100;
const TITLES_PER_MANUSCRIPT = 5;

function rouge1(made: string, truth: string): number {
  const [ours, theirs] = [made, truth].map(
    (text) =>
      text
        .replaceAll(CITE, ' ')
        .replaceAll(OTHER, ' ')
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu) ?? [],
  );
  const counts = tally(theirs);
  const shared = [...tally(ours)].reduce(
    (sum, [word, count]) => sum + Math.min(count, counts.get(word) ?? 0),
    0,
  );
  return (2 * shared) / (ours.length + theirs.length);
}

function measure(
  name: string,
  cases: readonly Case[],
  write: (request: DraftRequest) => { text: string; kind: string },
): void {
  const results = cases.map(({ request, truth = '' }) => {
    const [start, cpu] = [performance.now(), process.cpuUsage()];
    const { text, kind } = write(request);
    const { user, system } = process.cpuUsage(cpu);
    return { kind, rouge: rouge1(text, truth), wall: performance.now() - start, cpu: (user + system) / 1000 };
  });
  const p95 = (clock: 'wall' | 'cpu'): number =>
    Math.round(
      results.map((result) => result[clock]).sort((a, b) => a - b)[Math.floor(0.95 * results.length)],
    );
  const rouge = results.reduce((sum, result) => sum + result.rouge, 0) / results.length;
  const kinds = Object.fromEntries(tally(results.map(({ kind }) => kind)));
  console.log(
    JSON.stringify({
      name,
      cases: cases.length,
      rouge1: +rouge.toFixed(3),
      kinds,
      p95WallMs: p95('wall'),
      p95CpuMs: p95('cpu'),
    }),
  );
}

function report(cases: readonly Case[], networks: Networks): void {
  measure('drafts', cases, (request) => draftSentences({ ...request, networks })[0]);
  measure('without the decoder', cases, (request) => draftSentences(request)[0]);
  measure('the decoder alone, ungated', cases, ({ evidence: { node, names }, manuscript, before }) => ({
    text: networks.write({ manuscript, paper: node, names, before }, [''])[0]?.text ?? '',
    kind: 'decoder',
  }));
}

function printSample(cases: readonly Case[], networks: Networks): void {
  for (const { request } of cases) {
    const [{ text, kind, grounds }] = draftSentences({ ...request, networks });
    const { title, type, authors, venue, abstract } = request.evidence.paper;
    console.log(
      JSON.stringify({
        sentence: text,
        kind,
        title,
        type,
        venue,
        authors: authors.length,
        abstract,
        grounds,
      }),
    );
  }
}

const [task, source, seed = ''] = process.argv.slice(2);
const networks = await loadNetworks();
if (task === 'validation') report(await validationCases(Number(source ?? 500)), networks);
else if (task === 'queries' && source) report(await queryCases(source), networks);
else if (task === 'sample' && source) {
  const cases = existsSync(join(source, 'library'))
    ? await queryCases(source)
    : titleCases(source, TITLES_PER_MANUSCRIPT, seed);
  printSample(shuffled(cases, seed).slice(0, SAMPLE_SIZE), networks);
} else {
  console.error('usage: bench:sentences -- validation [COUNT] | queries NETWORK_FOLDER | sample FOLDER SEED');
  process.exitCode = 2;
}
