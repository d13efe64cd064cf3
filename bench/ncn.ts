// NCN re-ranking BM25's candidates for a network's `local` queries. Prints a line of JSON for each variant, with
// and without the answer added to the candidates, as the paper adds it.
// usage: npm run bench:ncn -- NETWORK_DIR [VARIANT...] [--epochs N] [--queries N] [--backend B]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { OURS } from '../model/autocite/config';
import { type NcnConfig, OUR_NCN, PUBLISHED_NCN } from '../model/ncn/config';
import { contextOf, titleOf, type Utterance } from '../model/ncn/ncn';
import { range } from '../model/runtime/bags';
import { CitationGraph } from '../model/training/citation-graph';
import { scaledRecipe } from '../model/training/recipe';
import { runTrainer } from '../model/training/train';
import { Trainer } from '../model/training/trainer';
import { addMatches, PostingsBuilder } from '../server/recommend/index/postings';
import { readWords, termsOf } from '../server/recommend/index/words';
import { corpusOf, readNetwork } from './models/network';
import { report, TRAINING_OPTIONS, useBackend } from './models/report';
import { readRows } from './rows';

const CANDIDATES = 2048;
const VARIANTS: Record<string, NcnConfig> = {
  published: PUBLISHED_NCN,
  'no authors': { ...PUBLISHED_NCN, authors: false },
  ours: OUR_NCN,
};

interface Query {
  id: string;
  context: string;
  authors?: string[];
  cited: string[];
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...TRAINING_OPTIONS,
    epochs: { type: 'string', default: '5' },
    queries: { type: 'string', default: '500' },
  },
});
const [folder, ...chosen] = positionals;
const network = readNetwork(folder);
const { papers, numbers } = network;
const answers = new Map(
  readRows<{ id: string; papers: string[] }>(join(folder, 'local.answers.jsonl.gz')).map(({ id, papers }) => [
    id,
    papers[0],
  ]),
);

const builder = new PostingsBuilder();
for (const { title, abstract = '' } of papers) builder.add(termsOf(readWords(`${title} ${abstract}`)));
const postings = builder.finish();

const all = readRows<Query>(join(folder, 'local.queries.jsonl.gz'));
const stride = Math.ceil(all.length / Number(values.queries));
const questions = all
  .filter((_, i) => i % stride === 0)
  .map(({ id, context, authors = [], cited }) => {
    const scores = new Float32Array(papers.length);
    addMatches(postings, termsOf(readWords(context)), scores);
    for (const paper of cited) scores[numbers.get(paper)!] = -1;
    const candidates = range(papers.length)
      .sort((a, b) => scores[b] - scores[a])
      .slice(0, CANDIDATES);
    const manuscript = { id, title: '', authors, references: [], citers: [], contexts: [] };
    return {
      context: contextOf({ manuscript, sentence: context }),
      candidates,
      answer: numbers.get(answers.get(id)!)!,
    };
  });

/** Ranks count from 1. With one answer to a query, MAP equals MRR. */
function metrics(ranks: number[]): Record<string, number> {
  const mean = (gain: (rank: number) => number): number =>
    ranks.reduce((sum, rank) => sum + (rank <= 10 ? gain(rank) : 0), 0) / ranks.length;
  const reciprocal = mean((rank) => 1 / rank);
  return {
    recall: mean(() => 1),
    map: reciprocal,
    mrr: reciprocal,
    ndcg: mean((rank) => 1 / Math.log2(rank + 1)),
  };
}

async function measure(name: string, ncn: NcnConfig): Promise<void> {
  const recipe = { ...scaledRecipe(2), titles: Infinity, sentences: 0, linkWeight: 0 };
  const trainer = new Trainer(new CitationGraph(corpusOf(network)), { autocite: OURS, ncn }, recipe);
  await runTrainer(trainer, Number(values.epochs) * trainer.stepsPerEpoch, { seconds: Infinity });
  const likelihoods = async (context: Utterance, some: number[]): Promise<Float32Array> => {
    const tensor = trainer.ncn.likelihood(
      context,
      some.map((paper) => titleOf(papers[paper])),
    );
    return tensor.data<'float32'>().finally(() => tensor.dispose());
  };
  const ranks = [];
  for (const { context, candidates, answer } of questions) {
    const [own, ...others] = await likelihoods(context, [
      answer,
      ...candidates.filter((paper) => paper !== answer),
    ]);
    ranks.push(1 + others.filter((score) => score >= own).length);
  }
  const honest = ranks.map((rank, i) =>
    questions[i].candidates.includes(questions[i].answer) ? rank : Infinity,
  );
  report({ variant: name, ...metrics(honest), answerAdded: metrics(ranks) });
  trainer.dispose();
}

report({
  variant: 'BM25',
  queries: questions.length,
  ...metrics(questions.map(({ candidates, answer }) => candidates.indexOf(answer) + 1 || Infinity)),
});
await useBackend(values);
for (const name of chosen.length ? chosen : Object.keys(VARIANTS)) await measure(name, VARIANTS[name]);
process.exit();
