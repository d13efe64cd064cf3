import { expect, it } from 'vitest';
import { draftRelatedWork } from '../../server/compose/related-work';
import type { Candidate } from '../../server/recommend/advisor';
import { node, request, TWO } from './support';

const PAPERS: Candidate[] = [
  ['mt3', 2016, 'Coverage Embeddings in Machine Translation'],
  ['star1', 2010, 'Rotation Periods of Dwarf Stars'],
  ['mt1', 2003, 'Word Order and Machine Translation'],
  ['star2', 2014, 'Flares on Young Dwarf Stars'],
  ['mt2', 2007, 'All You Need in Machine Translation'],
].map(([id, year, title]) => ({
  id: `${id}`,
  cited: false,
  paper: { title: `${title}`, year: Number(year), authors: TWO },
}));

const advisor = {
  node: node(),
  evidence: ({ paper }: Candidate) => request(paper).evidence,
  likeness: (a: Candidate, b: Candidate) => Number(a.id[0] === b.id[0]),
};

it('writes a paragraph a theme, with a grouped citation and varied openings, in order of time', () => {
  const paragraphs = draftRelatedWork(PAPERS, advisor).map((sentences) =>
    sentences.map(({ draft, ids }) => draft.text.replace('CITE', ids.join())),
  );
  expect(paragraphs).toMatchInlineSnapshot(`
    [
      [
        "Several works address machine translation [mt1,mt2,mt3].",
        "[mt1] study word order and machine translation.",
        "Coverage embeddings in machine translation are examined by [mt3].",
      ],
      [
        "Another line of work concerns dwarf stars [star1,star2].",
        "Rotation periods of dwarf stars are examined in [star1].",
        "In the same area, [star2] study flares on young dwarf stars.",
      ],
    ]
  `);
});

it('keeps a stub for a paper that no other sentence cites', () => {
  const [[{ draft, ids }]] = draftRelatedWork([PAPERS[4]], advisor);
  expect([draft.kind, ids]).toEqual(['stub', ['mt2']]);
});
