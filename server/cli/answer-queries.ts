// `autocite suggest --queries`: one JSON line in, one out. No answer depends on any other line.
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { draftSentences } from '../compose/sentences';
import { UserError } from '../errors';
import type { Home } from '../home';
import type { Job } from '../job';
import { Catalogue } from '../recommend/catalogue';
import { evidenceOf } from '../recommend/evidence';
import { citingNode } from '../recommend/graph-nodes';
import { LibraryIndex } from '../recommend/index/library-index';
import { inquiryOf } from '../recommend/measure';
import { questionOf } from '../recommend/queries';
import { type Model, rank } from '../recommend/ranking';
import { refreshIndex } from '../recommend/refresh-index';
import { loadModel } from '../recommend/stored-model';
import { readJsonLines } from '../sources/disk/json-lines';

const PAPERS_PER_ANSWER = 100;

const querySchema = z.object({
  id: z.union([z.string(), z.number()]),
  title: z.string().default(''),
  abstract: z.string().nullish(),
  authors: z.array(z.string()).nullish(),
  year: z.number().nullish(),
  cited: z.array(z.string()).default([]),
  written: z.array(z.string()).default([]),
  context: z.string().nullish(),
  before: z.string().nullish(),
  paper: z.string().nullish(),
});

function answer(
  query: z.infer<typeof querySchema>,
  catalogue: Catalogue,
  model: Model,
  without: ReadonlySet<string>,
): object {
  const { library } = catalogue;
  const { id, title, written } = query;
  const before = query.before ?? undefined;
  const paper = {
    title,
    abstract: query.abstract ?? undefined,
    authors: query.authors ?? [],
    year: query.year ?? undefined,
  };
  const cited = query.cited.flatMap((other) => library.bySourceId(other) ?? []);
  const question = questionOf(catalogue, {
    paper,
    cited,
    written,
    before,
    context: query.context ?? undefined,
  });
  if (!query.paper) {
    const known = new Set(cited);
    const { ranked } = rank(question, model, { accepts: (slot) => !known.has(slot), without });
    const ids = ranked.slice(0, PAPERS_PER_ANSWER).map(({ slot }) => library.paper(slot));
    return { id, papers: ids.map((found) => found.sourceIds[0] ?? found.doi ?? found.title) };
  }
  const slot = library.bySourceId(query.paper);
  if (slot === undefined) return { id, sentence: '', error: `the library has no paper "${query.paper}"` };
  const networks = without.has('autocite') ? undefined : model.codes?.networks;
  const [draft] = draftSentences({
    evidence: evidenceOf(question.draft, slot),
    manuscript: citingNode(inquiryOf(question)),
    before,
    networks,
  });
  return { id, sentence: draft?.text ?? '' };
}

export async function answerQueries(
  file: string,
  home: Home,
  without: ReadonlySet<string>,
  job: Job,
): Promise<void> {
  const queries: z.infer<typeof querySchema>[] = [];
  for await (const batch of readJsonLines(file, (line) => querySchema.parse(line), job))
    queries.push(...batch);
  const catalogue = new Catalogue([], new LibraryIndex(await refreshIndex(home, job)));
  if (catalogue.size === 0)
    throw new UserError(`The library in ${home.root} is empty: fill it with "autocite add".`);
  const model = await loadModel(home);
  model.codes.useStored(home, catalogue.library);
  if (model.problem) job.report({ type: 'warning', message: model.problem });
  for (const [done, query] of queries.entries()) {
    if (!process.stdout.isTTY)
      job.report({ type: 'progress', task: 'Answering', done, total: queries.length });
    console.log(JSON.stringify(answer(query, catalogue, model, without)));
    await setImmediate();
    job.signal.throwIfAborted();
  }
}
