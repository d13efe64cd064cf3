// What the sentence benchmark asks for: drafts in a validation split, for a query file, or for bare titles.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { CITE, OTHER, withoutTarget } from '../../model/text/markers';
import { hashText } from '../../model/training/random';
import { readBib } from '../../server/bibtex/entries';
import type { DraftRequest } from '../../server/compose/draft';
import { locateHome } from '../../server/home';
import { readLibrary } from '../../server/library/read';
import type { Paper } from '../../server/paper';
import { Catalogue } from '../../server/recommend/catalogue';
import { evidenceOf } from '../../server/recommend/evidence';
import { citingNode, textOf } from '../../server/recommend/graph-nodes';
import { buildIndex } from '../../server/recommend/index/build-index';
import { LibraryIndex } from '../../server/recommend/index/library-index';
import { inquiryOf } from '../../server/recommend/measure';
import { questionOf, type Outline } from '../../server/recommend/queries';
import { holdOut } from '../../server/retrain/held-out';
import { readRows } from '../rows';

export interface Case {
  request: DraftRequest;
  /** What the author wrote. */
  truth?: string;
}

interface Query extends Paper {
  id: string;
  paper: string;
  before: string;
  cited: string[];
  written: string[];
}

/** The same random order for the same seed. */
export function shuffled<T>(items: readonly T[], seed: string): T[] {
  const keys = items.map((_, i) => hashText(`${i} ${seed} ${i}`));
  return [...items.keys()].sort((a, b) => keys[a] - keys[b]).map((i) => items[i]);
}

function requestOf(catalogue: Catalogue, slot: number, outline: Outline): DraftRequest {
  const question = questionOf(catalogue, outline);
  return {
    evidence: evidenceOf(question.draft, slot),
    manuscript: citingNode(inquiryOf(question)),
    before: outline.before,
  };
}

/** Sentences of the held-out papers that cite one paper, which some other paper cites too. */
export async function validationCases(count: number): Promise<Case[]> {
  const { library, hidden } = await readLibrary(locateHome(), (contents) => holdOut(contents));
  const catalogue = new Catalogue([], library);
  const asked = hidden.flatMap((citations) =>
    citations.flatMap((citation, i) => {
      const fits =
        citation.text.includes(CITE) &&
        !citation.text.includes(OTHER) &&
        library.citers(citation.cited).length > 0;
      return fits
        ? { citation, earlier: citations.slice(0, i).filter(({ cited }) => cited !== citation.cited) }
        : [];
    }),
  );
  return shuffled(asked, 'validation')
    .slice(0, count)
    .map(({ citation, earlier }) => {
      const written = earlier.slice(-5).map(({ text }) => withoutTarget(text));
      const outline = {
        paper: library.paper(citation.citing),
        cited: earlier.map(({ cited }) => cited),
        written,
        before: written.at(-1),
      };
      return { request: requestOf(catalogue, citation.cited, outline), truth: citation.text };
    });
}

export async function queryCases(network: string): Promise<Case[]> {
  const library = await readLibrary(locateHome(), (contents) => new LibraryIndex(buildIndex(contents)));
  const catalogue = new Catalogue([], library);
  const answers = readRows<{ id: string; sentence: string }>(join(network, 'sentence.answers.jsonl.gz'));
  const truths = new Map(answers.map(({ id, sentence }) => [id, sentence]));
  return readRows<Query>(join(network, 'sentence.queries.jsonl.gz')).map((query) => {
    const { title, abstract, authors = [], year, written, before } = query;
    const cited = query.cited.flatMap((id) => library.bySourceId(id) ?? []);
    const outline = { paper: { title, abstract, authors, year }, cited, written, before };
    return {
      request: requestOf(catalogue, library.bySourceId(query.paper)!, outline),
      truth: truths.get(query.id),
    };
  });
}

/** Entries with a title and no abstract, equally many from each manuscript, so that no large .bib decides. */
export function titleCases(replay: string, perManuscript: number, seed: string): Case[] {
  const node = (paper: Paper): DraftRequest['manuscript'] => ({
    ...textOf(paper),
    references: [],
    citers: [],
    contexts: [],
  });
  const manuscript = node({ title: '', authors: [] });
  return readdirSync(replay)
    .filter((name) => name.endsWith('.json.gz'))
    .flatMap((name) => {
      const { bib } = JSON.parse(gunzipSync(readFileSync(join(replay, name))).toString());
      const papers = shuffled(readBib(name, bib).entries, seed + name).map(({ paper }) => paper);
      return papers.filter(({ title, abstract }) => title && !abstract).slice(0, perManuscript);
    })
    .map((paper) => ({
      request: { evidence: { paper, names: [], sentences: [], node: node(paper) }, manuscript },
    }));
}
