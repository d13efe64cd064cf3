import { describe, expect, it } from 'vitest';
import { BibReader, readBib } from '../../server/bibtex/entries';
import { findArxiv, findDoi } from '../../server/bibtex/identifiers';
import { parseNames } from '../../server/bibtex/names';
import { plainText } from '../../server/latex/plain-text';
import { LineIndex } from '../../server/project/lines';

const tex = String.raw;
const titles = (text: string) =>
  Object.fromEntries(readBib('a.bib', text).entries.map((e) => [e.key, e.paper.title]));
const paper = (fields: string) => readBib('a.bib', `@article{k, ${fields}}`).entries[0].paper;

describe('entries as people write them', () => {
  it.each([
    ['upper-case types and fields', '@ARTICLE{a, TITLE = "One"}', { a: 'One' }],
    ['parentheses', '@article(a, title = {One (1)})', { a: 'One (1)' }],
    ['two on a line', '@misc{a, title={One}} @misc{b, title={Two}}', { a: 'One', b: 'Two' }],
    ['CRLF', '@misc{a,\r\n title={One\r\n two},\r\n}\r\n', { a: 'One two' }],
    [
      'an @string built from another',
      '@string{x = "On"}\n@string{y = x # " Trees"}\n@misc{a, title = y # { 2}}',
      { a: 'On Trees 2' },
    ],
    [
      'comments',
      '% by me@example.org\n@comment{old}\n@misc{a,\n % title={Old},\n title={One}, % sure\n}',
      { a: 'One' },
    ],
    ['an entry that is commented out', '% @misc{old,\n%  title={Old}}\n@misc{a, title={One}}', { a: 'One' }],
    ['a slash in a bare word', '@misc{a, month = jan/feb, title={One}}', { a: 'One' }],
    ['an escaped brace', tex`@misc{a, author={{\{O}}zer, A.}, title={One}}`, { a: 'One' }],
    [
      'a lone escaped brace, as biber allows',
      tex`@misc{a, title={One \{ two}, year=2001}`,
      { a: 'One { two' },
    ],
    [
      "Mendeley's file field",
      tex`@misc{a;b, file={:C$\backslash$:/a{\_}b.pdf:pdf}, title={One}}`,
      { 'a;b': 'One' },
    ],
    ['a title that ends in backslashes', tex`@misc{a, title = "One\\", year = 2001}`, { a: 'One' }],
    [
      'a field named key, and one with a plus',
      '@misc{a, key={b}, author+an={1=me}, title={One}}',
      { a: 'One' },
    ],
    [
      'a percent sign and an address',
      '@misc{a, title={Up 5% at me@example.org}}',
      { a: 'Up 5% at me@example.org' },
    ],
    ['an unbalanced quote in braces', '@misc{a, title={A 5" disk}}', { a: 'A 5" disk' }],
    ["BibDesk's encoded paths", '@misc{a, Bdsk-File-1 = {YnBsaXN0MDD/+Q==}, title={One}}', { a: 'One' }],
    ['a quote within braces', '@misc{a, title = "G{\\"o}del"}', { a: 'Gödel' }],
    [
      'macros of the @preamble',
      tex`@preamble{"\newcommand{\sys}{Unix}"} @misc{a, title={On \sys}}`,
      { a: 'On Unix' },
    ],
  ])('reads %s', (_, text, expected) => {
    expect(titles(text)).toEqual(expected);
    expect(readBib('a.bib', text).problems).toEqual([]);
  });

  it.each(["O'hara2001", ':/content/10.1063/1.2', '2003A&A...1+2', 'müller:01', 'a(b)', '张2020'])(
    'keeps the key %s',
    (key) => {
      const text = `% 😀\n@misc{ ${key},\n title={One}}`;
      const [{ keySpan, start, end }] = readBib('a.bib', text).entries;
      expect(text.slice(keySpan.start, keySpan.end)).toBe(key);
      expect(text.slice(start, end)).toBe(text.slice(text.indexOf('@')));
    },
  );

  it('reads 17,576 entries, each at its place', () => {
    const entry = (number: number) => `@misc{k${number},\n  title = {Title ${number}},\n}\n`;
    const text = Array.from({ length: 26 ** 3 }, (_, number) => entry(number)).join('');
    const { entries } = readBib('a.bib', text);
    expect([entries.length, new LineIndex(text).positionAt(entries.at(-1)!.start).line]).toEqual([
      17_576,
      3 * 17_575,
    ]);
  });

  it('resolves @string, crossref and xdata across files', () => {
    const [, { entries }] = new BibReader().read([
      { file: 'a.bib', text: '@string{acm = "ACM"}\n@xdata{pub, publisher = acm}' },
      {
        file: 'b.bib',
        text: '@inproceedings{a, title={One}, crossref={P}, xdata={pub}, ids={x, y}}\n@proceedings{p, title={Talks}, year=1999, doi={10.1000/p}, crossref={a}}',
      },
    ]);
    expect(entries[0].paper).toEqual({
      title: 'One',
      authors: [],
      type: 'inproceedings',
      year: 1999,
      venue: 'Talks',
      publisher: 'ACM',
    });
    expect(entries[0].aliases).toEqual(['x', 'y']);
  });

  it('keeps each paper object until its own entry, or a string that it uses, changes', () => {
    const reader = new BibReader();
    const papers = (venue: string, first: string) =>
      reader
        .read([
          { file: 'a.bib', text: `@string{v="${venue}"}\n@misc{a, title={${first}}}\n@misc{b, journal=v}` },
        ])[0]
        .entries.map((e) => e.paper);
    const [before, edited, renamed] = [papers('J', 'One'), papers('J', 'One more'), papers('K', 'One more')];
    expect(edited[0].title).toBe('One more');
    expect(edited[1]).toBe(before[1]);
    expect(renamed[0]).toBe(edited[0]);
    expect(renamed[1].venue).toBe('K');
  });
});

describe('a broken entry', () => {
  it.each([
    ['@misc{b, title={Two},\n note={open,\n year=2001', 'a { in note is never closed'],
    ['@misc{b, title={Two}, year=2001', 'its closing } is missing'],
    ['@misc{b, year={2001}\n title={Two}}', 'a comma is missing before "title"'],
    ['@misc{b, note=“See here”, title={Two}}', '"note" is not of the form name = {value}'],
    ['@misc{b, year 2001, title={Two}}', '"year" is not of the form name = {value}'],
  ])('costs only itself, and is reported where it starts: %s', (broken, cause) => {
    const text = `@misc{a, title={One}}\n${broken}\n@misc{c, title={Three}}`;
    expect(titles(text)).toEqual({ a: 'One', b: 'Two', c: 'Three' });
    expect(readBib('a.bib', text).problems).toMatchObject([
      { code: 'broken-entry', start: text.indexOf(broken), message: `The entry "b" is broken: ${cause}.` },
    ]);
  });

  it('is reported when it has no key', () => {
    expect(readBib('a.bib', '@misc{,\n title={One}}').problems[0].message).toBe(
      'This @misc is broken: it has no key.',
    );
  });
});

describe('fields', () => {
  it.each([
    [tex`{S}paces of {\em K}\"{a}hler type`, 'Spaces of Kähler type'],
    [
      tex`\href{https://example.org/a%20b}{Erd\H{o}s} and Stra\ss e, \c{C}a, Na\"\i ve`,
      'Erdős and Straße, Ça, Naïve',
    ],
    [tex`R\&D --- the $\alpha_1$ case, pp.~1--2`, 'R&D — the $\\alpha_1$ case, pp. 1–2'],
    [tex`\textit{In vivo} {\LaTeX} and \ConTeXt`, 'In vivo LaTeX and ConTeXt'],
  ])('prints %s', (latex, text) => expect(plainText(latex)).toBe(text));

  it.each([
    ['Ludwig van Beethoven AND de la Cruz, Jr., Juan', ['van Beethoven, Ludwig', 'de la Cruz, Juan Jr.']],
    ['{Barnes and Noble} and J.~R. Smith and others', ['Barnes and Noble', 'Smith, J. R.', 'others']],
    [tex`{\"O}zge {\c C}elik and Nu\~nez, I. et al.`, ['Çelik, Özge', 'Nuñez, I.', 'others']],
    ['family=Oord, given=Aaron, prefix=van den', ['van den Oord, Aaron']],
  ])('splits the names %s', (latex, names) => expect(parseNames(latex)).toEqual(names));

  it.each([
    [tex`doi={https://doi.org/10.1000/AB\_c}`, { doi: '10.1000/ab_c' }],
    ['url={https://dl.acm.org/doi/10.1145/3.4?x=1}', { doi: '10.1145/3.4' }],
    ['eprint={1706.03762v5}', { arxiv: '1706.03762' }],
    ['eprint={astro-ph/0301632}', { arxiv: 'astro-ph/0301632' }],
    ['journal={arXiv preprint arXiv:1706.03762}', { arxiv: '1706.03762' }],
    ['journal={CoRR}, volume={abs/1706.03762}', { arxiv: '1706.03762' }],
    ['adsurl={https://ui.adsabs.harvard.edu/abs/2018arXiv181004805D}', { arxiv: '1810.04805' }],
    [tex`title={\href{https://arxiv.org/pdf/1706.03762.pdf}{One}}`, { title: 'One', arxiv: '1706.03762' }],
    ['date={2019-05-01}, title={One}, subtitle={Two}', { year: 2019, title: 'One: Two' }],
  ])('finds what %s says', (fields, expected) => expect(paper(fields)).toMatchObject(expected));

  it('takes no identifier from a number that only looks like one, or from the abstract', () => {
    expect(paper('pages={1203.1210}, abstract={See arXiv:1706.03762 and 10.1000/x.}')).not.toHaveProperty(
      'arxiv',
    );
    expect(findArxiv('https://doi.org/10.1145/3292500.3330701')).toBeUndefined();
    expect(findDoi('(doi:10.1016/0004-3702(90)90007-M).')).toBe('10.1016/0004-3702(90)90007-m');
  });
});
