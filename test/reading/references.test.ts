import { expect, it } from 'vitest';
import { parseReference } from '../../server/bibtex/reference';
import { read } from './read';

const tex = String.raw;
const TITLE = 'Sorting in linear time';

it.each([
  ['plain', `Jane Roe and John Q. Doe. ${TITLE}. Journal of Sorting, 12(3):45–67, 2004.`],
  ['ACL', `Jane Roe and John Doe. 2004. ${TITLE}. In Proceedings of Sorting, pages 45–67.`],
  ['APA', `Roe, J., & Doe, J. Q. (2004a). ${TITLE}. Journal of Sorting, 12(3), 45–67.`],
  ['IEEE', `J. Roe and J. Q. Doe, “${TITLE},” J. Sort., vol. 12, no. 3, pp. 45–67, 2004.`],
  ['LNCS', `Roe, J., Doe, J.Q.: ${TITLE}. In: Sorting. pp. 45–67 (2004)`],
  ['Vancouver', `Roe JA, Doe J. ${TITLE}. J Sort. 2004;12(3):45-67.`],
  ['Nature', `Roe, J. & Doe, J. Q. ${TITLE}. J. Sort. 12, 45–67 (2004).`],
  ['Elsevier', `J. Roe, J. Doe, ${TITLE}, Journal of Sorting 12 (2004) 45–67.`],
  ['AMS', `Jane Roe and John Doe, ${TITLE}, J. Sort. 12 (2004), no. 3, 45–67.`],
  ['Chicago', `Roe, Jane, and John Doe. 2004. “${TITLE}.” Journal of Sorting 12 (3): 45–67.`],
  ['Harvard', `Roe, J. & Doe, J. (2004), ‘${TITLE}’, Journal of Sorting 12(3), 45–67.`],
  ['no venue', `Roe, J. and Doe, J. ${TITLE}, 2004. URL https://example.org/2019/x.`],
])('parses a reference in the style %s', (_, text) => {
  const { title, year, authors } = parseReference(text);
  expect([title, year, authors.map((author) => author.split(',')[0])]).toEqual([TITLE, 2004, ['Roe', 'Doe']]);
});

it.each(['J. Roe et al., Phys. Rev. D 12, 345 (2004).', 'Roe, J., et al. 2004, ApJ, 12, 345'])(
  'invents no title for %s',
  (text) => {
    expect(parseReference(text)).toMatchObject({
      title: '',
      authors: ['Roe, J.', 'others'],
      year: 2004,
      volume: '12',
      pages: '345',
    });
  },
);

it('completes from thebibliography, with keys at their places', () => {
  const { manuscript, read: text } = read(tex`
    \cite{a,b}
    \begin{thebibliography}{9}
    \bibitem[{Roe et~al.(2004)}]{a} J.~Roe et~al.
    \newblock \href{https://doi.org/10.1000/x}{Sorting. {A} survey}.
    \newblock {\em J. Sort.}, 2004.
    % \bibitem{old} Gone.
    \bibitem{b} \bibinfo{author}{J. Doe}, \bibinfo{title}{Trees, woods} (\bibinfo{year}{1999}).
    \end{thebibliography}`);
  const [a, b] = manuscript.entries.values();
  expect([...manuscript.entries.keys(), manuscript.coverage]).toEqual(['a', 'b', 'complete']);
  expect(a.paper).toMatchObject({ title: 'Sorting. A survey', year: 2004, doi: '10.1000/x' });
  expect(b.paper).toMatchObject({ title: 'Trees, woods', authors: ['Doe, J.'], year: 1999 });
  expect(text('main.tex').slice(b.keySpan.start - 9, b.keySpan.end)).toBe(tex`\bibitem{b`);
});

it("falls back on biblatex's .bbl when the .bib is missing, and says so once", () => {
  const { manuscript } = read(tex`
    \addbibresource{gone.bib} \cite{a,b}
    %! main.bbl
    \entry{a}{article}{}
      \name{author}{1}{}{%
        {{hash=1}{%
           family={Oord}, familyi={O\bibinitperiod}, given={A\bibnamedelima B}, prefix={van}}}%
      }
      \field{title}{Sorting}
      \field{year}{2004}
      \verb{doi}
      \verb 10.1000/x
      \endverb
    \endentry`);
  expect(manuscript.entries.get('a')?.paper).toMatchObject({
    title: 'Sorting',
    authors: ['van Oord, A B'],
    year: 2004,
    doi: '10.1000/x',
  });
  expect([manuscript.coverage, manuscript.undefinedKeys.size]).toEqual(['partial', 0]);
  expect(manuscript.problems.map(({ message }) => message)).toEqual([
    'Cannot find gone.bib, so undefined keys are not reported. Using main.bbl instead.',
  ]);
});
