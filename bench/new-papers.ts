// How a paper added a minute ago ranks among well-cited ones. A fifth of the library's papers lose their abstract and
// every citation of them, and the `local` queries are answered. AUTOCITE_HOME holds that network's library.
import { join } from 'node:path';
import { locateHome } from '../server/home';
import { readLibrary } from '../server/library/read';
import type { Paper } from '../server/paper';
import { Catalogue } from '../server/recommend/catalogue';
import { buildIndex } from '../server/recommend/index/build-index';
import { LibraryIndex } from '../server/recommend/index/library-index';
import { bestSlots } from '../server/recommend/pool';
import { questionOf } from '../server/recommend/queries';
import { rank } from '../server/recommend/ranking';
import { loadModel } from '../server/recommend/stored-model';
import { draw } from '../server/retrain/exercise';
import { readRows } from './rows';

type Query = Paper & { id: string; cited: string[]; written: string[]; context: string; before?: string };

const [network] = process.argv.slice(2);
if (!network) throw new Error('usage: npm run bench:new-papers -- NETWORK_DIR');
const isNew = (row: number): boolean => draw(row, 'new') < 0.2;
const data = await readLibrary(locateHome(), (contents) =>
  buildIndex({
    ...contents,
    papers: () =>
      [...contents.papers()].map((paper) => (isNew(paper.row) ? { ...paper, abstract: undefined } : paper)),
    citations: () => [...contents.citations()].filter(({ cited, citing }) => !isNew(cited) && !isNew(citing)),
  }),
);
const catalogue = new Catalogue([], new LibraryIndex(data));
const model = await loadModel(locateHome());
const answers = readRows<{ id: string; papers: string[] }>(join(network, 'local.answers.jsonl.gz'));
const trials: { isNew: boolean; ranking: boolean; titleMatch: boolean }[] = [];
for (const query of readRows<Query>(join(network, 'local.queries.jsonl.gz'))) {
  const answer = catalogue.library.bySourceId(answers.find(({ id }) => id === query.id)!.papers[0])!;
  const cited = query.cited.flatMap((id) => catalogue.library.bySourceId(id) ?? []);
  const accepts = (slot: number): boolean => !cited.includes(slot);
  const { ranked, inquiry } = rank(questionOf(catalogue, { ...query, paper: query, cited }), model, {
    accepts,
  });
  trials.push({
    isNew: isNew(answer),
    ranking: ranked.slice(0, 10).some(({ slot }) => slot === answer),
    titleMatch: bestSlots(catalogue.matches('title', inquiry.wording.sentence), 10, accepts).includes(answer),
  });
}
const figures = (some: typeof trials): object => {
  const recall = (way: 'ranking' | 'titleMatch'): number =>
    Number((some.filter((trial) => trial[way]).length / some.length).toFixed(3));
  return {
    queries: some.length,
    'recall@10': recall('ranking'),
    'by BM25 over titles': recall('titleMatch'),
  };
};
console.table({
  'a new paper': figures(trials.filter((trial) => trial.isNew)),
  'any other': figures(trials.filter((trial) => !trial.isNew)),
});
