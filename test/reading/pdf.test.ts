import { describe, expect, it } from 'vitest';
import { readPdf } from '../../server/sources/pdf/read-pdf';
import { column, pdfOf, type Text } from '../support/pdf';

const HEAD: Text[] = [
  [200, 720, 17, 'On Sorting Things'],
  [200, 700, 11, 'Ann Poe and Bob van Moe'],
];
const footer = (page: number): Text => [300, 40, 10, `Journal of Examples, page ${page}`];

async function linksOf(pages: Text[][]) {
  const { references, citations } = await readPdf(pdfOf(pages));
  return citations.map(({ reference, text }) => `${references[reference].title}: ${text}`);
}

describe('a paper', () => {
  const NUMBERED = [
    '[1] J. Roe and J. Doe. Sorting in linear time. In',
    '  Proceedings of Sorting, 2004.',
    '[2] J. Doe. Trees. Journal of Trees, 3:1-9, 1999.',
    '[3] A. Moe. Heaps. Journal of Trees, 4:1-9, 2000.',
  ];
  const references = (lines: string[]): Text[] => [
    [70, 690, 12, 'References'],
    ...column(70, lines),
    footer(2),
  ];

  it('in two columns, with numbers', async () => {
    const left = column(70, [
      'We study the interval [0, 1] in (2). Things can be sor-',
      'ted quickly [1], and they can be kept in',
    ]);
    const right = column(
      320,
      ['Figure 1: A tree with some leaves.', '', '', 'order [2-3]. That is all there is to it.'],
      685,
    );
    const pages = [[...HEAD, ...left, ...right, footer(1)], references(NUMBERED)];
    expect((await readPdf(pdfOf(pages))).paper).toEqual({
      title: 'On Sorting Things',
      authors: ['Poe, Ann', 'van Moe, Bob'],
    });
    expect(await linksOf(pages)).toEqual([
      'Sorting in linear time: Things can be sorted quickly [CITE], and they can be kept in order [OTHER].',
      'Trees: Things can be sorted quickly [OTHER], and they can be kept in order [CITE].',
      'Heaps: Things can be sorted quickly [OTHER], and they can be kept in order [CITE].',
    ]);
  });

  it('with raised numbers', async () => {
    const body: Text[] = [
      [70, 660, 10, 'Trees are useful.'],
      [137, 664, 7, '2'],
      [145, 660, 10, 'So are many other things in life.'],
    ];
    expect(await linksOf([[...HEAD, ...body, footer(1)], references(NUMBERED)])).toEqual([
      'Trees: Trees are useful.[CITE]',
    ]);
  });

  it.each([
    ['Literature Cited', 10],
    ['Works Cited', 10],
    ['References', 12],
  ])('with a second list under "%s" in size %i', async (heading, size) => {
    const cite = (name: string) =>
      `Things of all kinds can be kept in order in the way that ${name} (2004) has shown.`;
    const list = (word: string) => [
      `Roe, J. (2004). ${word} trees. Journal of Trees,`,
      ' 3:1-9.',
      `Doe, J. (2004). ${word} heaps. Journal of Trees,`,
      ' 4:1-9.',
    ];
    const supplement: Text[] = [
      ...column(70, [cite('Doe')], 600),
      [70, 570, size, heading],
      ...column(70, list('Later'), 540),
    ];
    const pages = [
      [...HEAD, ...column(70, [cite('Roe')]), footer(1)],
      [...references(list('Early')), ...supplement],
    ];
    expect((await linksOf(pages)).map((link) => link.split(':')[0])).toEqual(['Early trees', 'Later heaps']);
  });

  it('with authors and years', async () => {
    const body = column(70, [
      'Roe et al. (2004b) sort. In 1999 it was known',
      '(Doe, 1999; Roe and Doe, 2004). Zoe (2001) is not listed.',
    ]);
    const list = [
      'Doe, J. (1999). Trees. Journal of Trees,',
      ' 3:1-9.',
      'Roe, J. and Doe, J. (2004). Pairs. In Sorting.',
      'Roe, J., Doe, J., and Moe, A. (2004a). First. In',
      ' Sorting.',
      'Roe, J., Doe, J., and Moe, A. (2004b). Second. In',
      ' Sorting.',
    ];
    expect(await linksOf([[...HEAD, ...body, footer(1)], references(list)])).toEqual([
      'Second: [CITE] sort.',
      'Trees: In 1999 it was known [CITE].',
      'Pairs: In 1999 it was known [CITE].',
    ]);
  });
});

it.each([
  ['doi:10.1145/3437963.3441739', true],
  ['Proceedings of the 9th Conference on Sorting, pages 1-9', true],
  ['31st Conference on Sorting Things (CST 2017), Long Beach', true],
  ['Journal of Examples 12 (2004) 1-9', true],
  ['Copyright 2004 by the Society for Examples', true],
  ['', false],
  ['May 2021', false],
  ['Our data is at doi:10.5281/zenodo.1234', false],
  ['Submitted to the 31st Conference on Sorting Things (CST 2017)', false],
  ['Under review as a conference paper at CST 2017', false],
  ['Copyright 2018 ACM. https://doi.org/10.1145/nnnnnnn.nnnnnnn', false],
  ['JOURNAL OF LATEX CLASS FILES, VOL. 14, NO. 8, AUGUST 2015', false],
  ['MNRAS 000, 1-9 (2015). Copyright 2015 The Authors', false],
  ['Copyright 2021 Ann Poe. Draft, do not circulate', false],
])('takes "%s" on the first page for a sign of publication: %s', async (line, published) => {
  const body = column(70, [
    'We compare the papers that were submitted to a conference in 2017 with all of the others.',
  ]);
  expect((await readPdf(pdfOf([[...HEAD, ...body, [70, 60, 8, line]]]))).published).toBe(published);
});

it.each([
  ['scanned', pdfOf([[], []]), /scanned/],
  ['cut off', pdfOf([HEAD]).subarray(0, 300), /cut off/],
  [
    'encrypted',
    pdfOf(
      [HEAD],
      `/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(${'o'.repeat(32)})/U(${'u'.repeat(32)})>>`,
    ),
    /encrypted/,
  ],
  ['too long', pdfOf(Array(2001).fill([])), /more than 2000 pages/],
  ['damaged', Buffer.from('%PDF-1.4\nnothing\n%%EOF'), /damaged/],
  ['a web page', Buffer.from('<html>Sign in</html>'), /not a PDF/],
])('refuses a file that is %s', async (_, bytes, cause) => {
  await expect(readPdf(bytes)).rejects.toThrow(cause);
});
