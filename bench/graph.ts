// Adds a collection's arXiv projects as one folder, and measures the graph. docs/library.md explains the figures.
// usage: npm run bench:graph -- PROJECTS
// PROJECTS has an INDEX.tsv; its projects of the group arxiv-ml are used. Run `npm run build` first.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { locateHome } from '../server/home';
import { normalTitle } from '../server/library/identity';
import { readLibrary } from '../server/library/read';
import type { LibraryCitation, LibraryPaper } from '../server/library/records';
import { autocite, writeDataset } from './library/command';
import { indexedProjects } from './reading/corpus';
import { measureReferences } from './reading/references';

const FOLDS = 5;
const FEWEST_REFERENCES = 20;
const TOP = 10;

interface Graph {
  papers: LibraryPaper[];
  citations: LibraryCitation[];
}

/** For each manuscript: the share of its hidden references in the top ten, and whether any is there. */
type Scores = { recall: number; hit: number }[];

/** The manuscripts of one fold against a library of the others, which holds nothing that only they brought. */
function measureFold({ papers, citations }: Graph, asked: Set<number>, folder: string, totals: Totals): void {
  const kept = citations.filter(({ citing, cited }) => !asked.has(citing) && !asked.has(cited));
  const rows = new Set(kept.flatMap(({ citing, cited }) => [citing, cited]));
  const known = papers.filter(({ row }) => rows.has(row)).map((paper) => ({ ...paper, id: paper.row }));
  writeDataset(folder, known, kept);
  const citers = new Map<number, Set<number>>();
  for (const { citing, cited } of kept) citers.set(cited, (citers.get(cited) ?? new Set()).add(citing));
  const mostCited = [...citers].sort((a, b) => b[1].size - a[1].size).map(([row]) => `${row}`);

  /** The plainest use of the graph: each citing paper votes for its references, by how many it shares. */
  const citedTogether = (cited: string[]): string[] => {
    const shared = new Map<number, number>();
    for (const citing of cited.flatMap((id) => [...(citers.get(Number(id)) ?? [])]))
      shared.set(citing, (shared.get(citing) ?? 0) + 1);
    const votes = [...citers].map(([row, citing]) => ({
      id: `${row}`,
      sum: [...citing].reduce((sum, one) => sum + (shared.get(one) ?? 0) ** 2, 0),
    }));
    return votes.sort((a, b) => b.sum - a.sum).map(({ id }) => id);
  };

  const tasks = [...asked].flatMap((row) => {
    const own = citations.filter(({ citing }) => citing === row);
    const references = [...new Set(own.map(({ cited }) => cited))];
    if (references.length < FEWEST_REFERENCES) return [];
    const hidden = references.filter((_, position) => position % 5 === 2);
    const answers = hidden.filter((cited) => rows.has(cited)).map(String);
    totals.hidden += hidden.length;
    totals.inLibrary += answers.length;
    const cited = references.filter((reference) => !hidden.includes(reference)).map(String);
    // A sentence that cites a hidden paper would describe it, so the query has none.
    const { title, abstract, authors } = papers[row];
    return answers.length ? { query: { id: row, title, abstract, authors, cited }, answers } : [];
  });
  const [home, queries] = [join(folder, 'home'), join(folder, 'queries')];
  writeFileSync(queries, tasks.map(({ query }) => JSON.stringify(query)).join('\n'));
  autocite(home, 'add', join(folder, 'papers.jsonl'));
  const lines = autocite(home, 'suggest', '--queries', queries).trim().split('\n');
  tasks.forEach(({ query, answers }, position) => {
    const score = (ranked: string[]): Scores[0] => {
      const top = ranked.filter((id) => !query.cited.includes(id)).slice(0, TOP);
      const found = top.filter((id) => answers.includes(id)).length;
      return { recall: found / answers.length, hit: Math.min(found, 1) };
    };
    totals.autocite.push(score(JSON.parse(lines[position]).papers));
    totals.mostCited.push(score(mostCited));
    totals.citedTogether.push(score(citedTogether(query.cited)));
  });
}

interface Totals {
  hidden: number;
  inLibrary: number;
  autocite: Scores;
  citedTogether: Scores;
  mostCited: Scores;
}

function measureHiding(graph: Graph, scratch: string): void {
  // Versions of one manuscript share a title, and so a fold.
  const citing = [...new Set(graph.citations.map(({ citing }) => citing))];
  const titleOf = (row: number): string => normalTitle(graph.papers[row].title) || `${row}`;
  const titles = [...new Set(citing.map(titleOf))].sort();
  const totals: Totals = { hidden: 0, inLibrary: 0, autocite: [], citedTogether: [], mostCited: [] };
  for (let fold = 0; fold < FOLDS; fold++) {
    const asked = new Set(citing.filter((row) => titles.indexOf(titleOf(row)) % FOLDS === fold));
    measureFold(graph, asked, join(scratch, `fold-${fold}`), totals);
  }
  console.log(
    `Hidden references: ${totals.hidden} of ${totals.autocite.length} papers; ${totals.inLibrary} are in the others' graph`,
  );
  for (const name of ['autocite', 'citedTogether', 'mostCited'] as const) {
    const mean = (figure: 'recall' | 'hit'): string =>
      (totals[name].reduce((sum, scores) => sum + scores[figure], 0) / totals[name].length).toFixed(3);
    console.log(
      `${name}: recall@${TOP} of those ${mean('recall')}; papers with one or more in the top ${TOP} ${mean('hit')}`,
    );
  }
}

if (!process.argv[2]) throw new Error('usage: npm run bench:graph -- PROJECTS');
const collection = resolve(process.argv[2]);
const index = readFileSync(join(collection, 'INDEX.tsv'), 'utf8').trim().split('\n').slice(1);
const projects = indexedProjects(collection).filter((_, row) => index[row].includes('\tarxiv-ml\t'));
const scratch = mkdtempSync(join(tmpdir(), 'autocite-graph-'));
try {
  for (const { name, folder } of projects) cpSync(folder, join(scratch, 'papers', name), { recursive: true });
  const home = locateHome(join(scratch, 'home'));
  const start = performance.now();
  const result = autocite(home.root, 'add', '--published', join(scratch, 'papers')).trim();
  console.log(
    `${projects.length} projects in ${((performance.now() - start) / 1000).toFixed(1)} s: ${result}`,
  );
  measureReferences(projects)[0].print(false);
  const graph = await readLibrary(home, (library) => ({
    papers: [...library.papers()],
    citations: [...library.citations()],
  }));
  measureHiding(graph, scratch);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
