import { expect, test } from 'vitest';
import { OURS } from '../../model/autocite/config';
import { Batches } from '../../model/training/batches';
import { CitationGraph } from '../../model/training/citation-graph';
import { isHeldOut } from '../../model/training/held-out';
import { PublishedBatches } from '../../model/training/published-batches';
import { Random } from '../../model/training/random';
import { plainTarget, Targets } from '../../model/training/targets';
import { tinyCorpus, TOPICS } from './support';

const corpus = tinyCorpus();
const graph = new CitationGraph(corpus);
const ids = (papers) => papers.map(({ id }) => id);
const signature = (edge) => `report${corpus.citing[edge] - TOPICS.length}.`;

test('no pair that counts in the loss shows the citing paper or its sentences on the cited side', () => {
  const batches = new Batches(graph, new Random());
  for (let round = 0; round < 20; round++) {
    const edges = new Random(round).sample(graph.edges, 6);
    const { queries, papers, answers, labels } = batches.links(edges);
    edges.forEach((edge, row) => {
      const { manuscript, before } = queries[row];
      expect(papers[answers[row]].id).toBe(corpus.paper(corpus.cited[edge]).id);
      expect(ids(manuscript.references)).not.toContain(papers[answers[row]].id);
      expect([...manuscript.contexts, before].join()).not.toContain(TOPICS[corpus.cited[edge]]);
      for (const paper of papers.filter(
        (_, column) => column === answers[row] || labels.negatives[row * papers.length + column],
      )) {
        expect(ids(paper.citers)).not.toContain(manuscript.id);
        expect(paper.contexts.join()).not.toContain(signature(edge));
      }
    });
    expect(papers.some(({ contexts }) => contexts.length > 0)).toBe(true);
  }
});

test("the paper's batches hide each edge from both of its ends", () => {
  const edges = [0, 10, 20];
  const { queries, papers } = new PublishedBatches(
    graph,
    OURS,
    new Targets(graph, 'all', new Random()),
    new Random(),
  ).links(edges);
  edges.forEach((edge, i) => {
    const { manuscript } = queries[i];
    expect([manuscript.references.length, papers[i].citers.length]).toEqual([2, 8]);
    expect([...manuscript.contexts, ...papers[i].contexts]).not.toContain(corpus.sentence(edge));
  });
});

test('a sentence that cites two papers is hidden under both', () => {
  const texts = [
    'Both tools [CITE] [OTHER] work.',
    'Both tools [OTHER] [CITE] work.',
    'Another tool [CITE] fails.',
  ];
  const twins = new CitationGraph({ ...tinyCorpus({ manuscripts: 1 }), sentence: (edge) => texts[edge] });
  const batches = new Batches(twins, new Random());
  const shown = Array.from({ length: 20 }, () => batches.sentences(new Map([[1, []]])).queries[0]).flatMap(
    ({ manuscript, before }) => [...manuscript.contexts, before ?? []].flat(),
  );
  expect(new Set(shown)).toEqual(new Set([texts[2]]));
});

test('about a tenth of papers are held out, and nothing of theirs is seen', () => {
  const many = tinyCorpus({ manuscripts: 1000 });
  const kept = new CitationGraph(many, isHeldOut);
  expect(kept.edges.length / many.citing.length).toBeCloseTo(0.9, 1);
  const { citers, contexts } = kept.node(
    0,
    'cited',
    { references: 0, citers: Infinity, contexts: Infinity },
    new Random(),
  );
  expect(ids(citers).filter(isHeldOut)).toEqual([]);
  expect(contexts.length).toBe(citers.length);
});

test("a draft's words are never the decoder's to learn", () => {
  const drafts = new Targets(new CitationGraph(tinyCorpus({ isDraft: () => true })), 'plain', new Random());
  expect(drafts.draw(10).size).toBe(0);
  expect(drafts.lexicon([], 100)).not.toContain('violin');
  expect(new Targets(graph, 'plain', new Random()).lexicon([], 100)).toContain('violin');
});

test.each([
  [
    'However, parsers (e.g. MST) are trained on treebanks ([OTHER]; [CITE]).',
    'parsers are trained on treebanks [CITE] .',
  ],
  [
    'State-of-the-art taggers reach 97.3 points [OTHER] [CITE] [OTHER].',
    'State-of-the-art taggers reach 97.3 points [CITE] .',
  ],
  ['Table 2 compares our results with those of [CITE].', undefined],
  ['[OTHER] extend the parser of [CITE] to trees.', undefined],
])('the decoder learns %j as %j', (sentence, target) => {
  expect(plainTarget(sentence)?.join(' ')).toBe(target);
});
