import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseIdentifier } from '../../server/library/identifiers';
import { identityKeys, samePaper, stableId } from '../../server/library/identity';
import { mergePapers } from '../../server/library/merge-papers';
import { isPreprint, isPublished } from '../../server/library/versions';
import type { Paper } from '../../server/paper';

const base: Paper = {
  title: 'Stability of α-helices in Föhn winds',
  authors: ['van der Berg, Anna', 'Lee, Bo'],
  year: 2018,
};
const preprint = {
  ...base,
  type: 'article',
  venue: 'arXiv preprint',
  arxiv: '1501.00001',
  volume: 'abs/1501.00001',
  year: 2015,
  abstract: 'Helices hold.',
};
const published = { ...base, type: 'inproceedings', venue: 'Proceedings of Examples', doi: '10.1000/helix' };

describe('one paper', () => {
  it.each<[string, Partial<Paper>, Partial<Paper>]>([
    ['case, accents, Greek and punctuation', {}, { title: 'STABILITY OF $\\alpha$ HELICES IN FOHN WINDS.' }],
    ['a particle on the other side', {}, { authors: ['Berg, A. van der', 'others'] }],
    ['online and printed years', {}, { year: 2019 }],
    ['a misspelt first author', {}, { authors: ['van der Breg, Anna', 'Lee, B.'] }],
    ['a preprint and its published version', preprint, published],
    ["a preprint server's DOI and a journal's", { doi: '10.1101/2017.01.01.123456' }, published],
    ['a retitled preprint', preprint, { arxiv: '1501.00001', title: 'Something else entirely' }],
    ['a DOI with and without the subtitle', published, { doi: '10.1000/helix', title: 'Stability' }],
    ['a DOI alone', published, { doi: '10.1000/helix', title: '', authors: [] }],
  ])('%s', (_, a, b) => expect(samePaper({ ...base, ...a }, { ...base, ...b })).toBe(true));
});

describe('two papers', () => {
  const column = { title: 'Editorial comments', authors: ['Doe, Jane'], venue: 'Bulletin', volume: '3' };
  it.each<[string, Partial<Paper>, Partial<Paper>]>([
    ['parts of a series', { title: 'Helices: Part I' }, { title: 'Helices: Part II' }],
    [
      'parts of a series under one pasted DOI',
      { title: 'Stable helices, Part I', doi: '10.1000/a' },
      { title: 'Stable helices, Part II', doi: '10.1000/a' },
    ],
    [
      'like titles by other authors under one pasted DOI',
      published,
      { doi: '10.1000/helix', title: 'Helices and their stability', authors: ['Smith, Al'] },
    ],
    ['other authors', {}, { authors: ['Smith, Al'] }],
    ['editions years apart', {}, { year: 1998 }],
    ['two releases in a repository', { doi: '10.5281/zenodo.1' }, { doi: '10.5281/zenodo.2' }],
    ['two DOIs', published, { doi: '10.1000/erratum' }],
    ['chapters with the DOI of their book', published, { doi: '10.1000/helix', title: 'Measuring rainfall' }],
    ['a regular column', { ...column, pages: '10' }, { ...column, pages: '95--96' }],
    ['a short title without authors', { title: 'Introduction', authors: [] }, { title: 'Introduction' }],
    ['no titles', { title: '' }, { title: '' }],
  ])('%s', (_, a, b) => expect(samePaper({ ...base, ...a }, { ...base, ...b })).toBe(false));
});

it('is symmetric, and the same papers share a key', () => {
  const paper = fc.record(
    {
      title: fc.constantFrom(
        '',
        'Intro',
        base.title,
        base.title.toUpperCase(),
        'Stable winds',
        'Winds, measured',
      ),
      authors: fc.subarray(['Lee, Bo', 'Doe, Jane', 'Roe, Al', 'others']),
      year: fc.integer({ min: 2015, max: 2018 }),
      doi: fc.constantFrom('10.1000/a', '10.1000/b', '10.1101/1'),
      arxiv: fc.constantFrom('1501.00001', '1501.00002'),
    },
    { requiredKeys: ['title', 'authors'] },
  );
  const holds = (a: Paper, b: Paper) =>
    samePaper(a, b) === samePaper(b, a) &&
    (!samePaper(a, b) || identityKeys(a).some((key) => identityKeys(b).includes(key)));
  fc.assert(fc.property(paper, paper, holds), { numRuns: 3000 });
});

it('merges into the published version, keeping the abstract and arXiv id of the preprint', () => {
  const merged = mergePapers(preprint, published);
  expect(merged).toEqual({ ...published, abstract: 'Helices hold.', arxiv: '1501.00001' });
  expect([preprint, published, merged, base].map(isPreprint)).toEqual([true, false, false, false]);
  expect(stableId(preprint)).toBe(stableId(published));
});

it('takes no misread venue for a published version, and prefers names to initials', () => {
  const printed = { ...base, authors: ['van der Berg, A.', 'Lee, B.'] };
  expect(mergePapers(preprint, { ...printed, venue: 'Jane Doe', pages: '3' })).toEqual(preprint);
  expect(mergePapers(preprint, { ...printed, venue: 'ICML' })).toMatchObject({
    venue: 'ICML',
    authors: base.authors,
  });
});

it.each<Partial<Paper>>([
  { doi: '10.5281/zenodo.1' },
  {
    doi: '10.5281/zenodo.1',
    type: 'article',
    venue: 'Zenodo (CERN European Organization for Nuclear Research)',
  },
  { doi: '10.6084/m9.figshare.1' },
  { doi: '10.13140/rg.2.2.1' },
])('takes the deposit %j neither for a published version nor for a preprint', (fields) => {
  const deposit = { ...base, ...fields };
  expect([isPublished(deposit), isPreprint(deposit)]).toEqual([false, false]);
  expect(mergePapers(preprint, deposit)).toEqual(preprint);
});

it('takes proceedings that a repository hosts for published', () => {
  expect(isPublished({ ...published, doi: '10.5281/zenodo.1' })).toBe(true);
});

it('recognises identifiers typed as keys, and nothing else', () => {
  const keys = [
    'doi:10.1000/ABC',
    'https://doi.org/10.1000/abc',
    'arXiv:1706.03762v5',
    'hep-th/9711200',
    '10.48550/arXiv.1706.03762',
    'smith2017.12345',
    'DBLP:journals/corr/abs-1810-04805',
  ];
  const [doi, arxiv] = [{ doi: '10.1000/abc' }, { arxiv: '1706.03762' }];
  expect(keys.map(parseIdentifier)).toEqual([
    doi,
    doi,
    arxiv,
    { arxiv: 'hep-th/9711200' },
    arxiv,
    undefined,
    undefined,
  ]);
});
