import { describe, expect, it } from 'vitest';
import { isIgnored } from '../../server/project/ignore';
import { LineIndex } from '../../server/project/lines';
import { read } from './read';

const tex = String.raw;

describe('which keys are cited', () => {
  it.each([
    ['natbib', tex`\citep[see][p.~3]{a} \Citet*{b} \citealp {c}`],
    ['biblatex', tex`\autocite[3]{a} \cites(all)(of it)[see][1]{b}[2]{c} {\em no key}`],
    ['apacite', tex`\citeA{a} \cite<see>[p.~3]{b} \shortciteNP{c}`],
    ['other packages', tex`\textcquote[3]{a}{Words} \bibentry{b} \volcite{2}[3]{c} \setcitestyle{round}`],
    ['a list over several lines, with comments', tex`\cite{a, % first, not x` + '\n b,\n%y,\n c}'],
    [
      'wrappers',
      tex`\newcommand{\see}[2][]{(\citealp[#1]{#2})} \let\c\citep \def\z{\cite{c}} \see[3]{a} \c{b} \z`,
    ],
    [
      'wrappers within wrappers',
      tex`\def\x#1{#1}\def\y#1{\x{#1}}\y{\cite{a}\y{\cite{b}}}\def\z{\z\cite{c}}\z`,
    ],
    ['macros as keys', tex`\def\k{b}\newcommand{\p}[1]{\cite{#1}}\cite{a,\k}\p{c}`],
    ['captions, notes and formulas', tex`\caption{\cite{a}} x\footnote{\cite{b}} \[ y \text{\cite{c}} \]`],
    ['a redefined \\cite', tex`\let\old\cite \renewcommand{\cite}[1]{\mbox{\old{#1}}} \cite[3]{a,b,c}`],
    ['\\nocite', tex`\nocite{*}\nocite{a,b,c}`],
  ])('%s', (_, text) => expect(read(text).cited).toEqual(['a', 'b', 'c']));

  it.each([
    ['a comment', '5\\% % \\cite{x}\n'],
    ['a comment that ends in a lone carriage return', '% \\cite{x}\r'],
    ['verbatim text', tex`\verb|\cite{x}| \begin{verbatim}\cite{x}\end{verbatim} \url{a%b}`],
    ['a comment environment', '\\begin{comment}\n\n\\cite{x}\n\n\\end{comment}'],
    ['a false branch', '\\iffalse \\ifx a\\cite{x}\\else\\fi\n\n \\cite{x} \\else'],
    ['a macro that drops its argument', '\\newcommand{\\cut}[1]{}\\cut{One.\n\n\\cite{x}}'],
    ['a macro that is never used', tex`\newcommand{\z}{\cite{x}}`],
    ['a macro that only has cite in its name', tex`\newcommand{\urlcite}[1]{\url{#1}}\urlcite{x}`],
  ])('not those in %s', (_, text) => expect(read(`${text} \\cite{a}`).cited).toEqual(['a']));

  it('not those after the end of the document', () => {
    expect(read('\\begin{document}\\cite{a}\\end{document}\n\\cite{x}').cited).toEqual(['a']);
  });

  it('counts a wrapper for author and year once, and each citation of a table kept in a macro', () => {
    const { manuscript, sentences } = read(tex`
      \newcommand{\pos}[1]{\citeauthor{#1}'s work\nocite{#1}} \def\both{X \cite{b} or Y \cite{c}}
      Unlike \pos{a}, we use \both.`);
    expect(manuscript.citations.map(({ command, form }) => `${command} ${form}`)).toEqual([
      'pos textual',
      'both parenthetical',
      'both parenthetical',
    ]);
    expect(sentences[2]).toBe("Unlike [OTHER]'s work, we use X [OTHER] or Y [CITE].");
    expect(manuscript.citations[1].keys[0].indirect).toBe(true);
    expect(manuscript.keysInMacros.map(({ key }) => key)).toEqual(['b', 'c']);
  });

  it('lets a half-typed command cost only itself', () => {
    const { cited, manuscript } = read(
      '\\bibliography{r} One $x \\cite{a, b and \\emph{more} \\cite{c}.\n\n\\cite{d}\n%! r.bib\n',
    );
    expect(cited).toEqual(['a', 'b', 'c', 'd']);
    expect(manuscript.problems).toMatchObject([
      { code: 'unclosed-cite', message: '\\cite{ has no closing brace.' },
    ]);
  });

  it('places keys after emoji, CJK text and CRLF', () => {
    const text = '😀\r\n漢字 😀 \\citep[p.~3]{é/1+2&3:4}';
    const [{ keys, postnote }] = read(text).manuscript.citations;
    const lines = new LineIndex(text);
    expect([keys[0].key, postnote]).toEqual(['é/1+2&3:4', 'p. 3']);
    expect(lines.positionAt(keys[0].start)).toEqual({ line: 1, character: 19 });
    expect(lines.offsetAt({ line: 0, character: 99 })).toBe(2);
  });
});

describe('the prose around a citation', () => {
  it.each([
    [
      tex`\newcommand{\sys}{\textsc{Sys}\xspace} One. We use \sys on $x^2$~\cite{a}, as in Fig.~\ref{f}. Two.`,
      'We use Sys on [MATH] [CITE], as in Fig. [MATH].',
    ],
    [
      tex`Roe et al. \cite{a} use e.g. BERT on i.i.d. Gaussian data. mRNA is next.`,
      'Roe et al. [CITE] use e.g. BERT on i.i.d. Gaussian data.',
    ],
    [tex`It is known.\cite{a} Next one.`, 'It is known.[CITE]'],
    [
      tex`We use X\footnote{Found online. Really.} for \textcolor{red}{this}\label{l} \cite{a}.`,
      'We use X for this [CITE].',
    ],
    [tex`One. It is so.\footnote{See \cite{a}.} Two.`, 'It is so. See [CITE].'],
    [tex`\newacronym{g}{GP}{Gaussian process} A \gls{g} \cite{a}.`, 'A Gaussian process (GP) [CITE].'],
    ['前一句。这是已知的\\cite{a}。下一句。', '这是已知的[CITE]。'],
  ])('%s', (text, sentence) => expect(read(text).sentences).toEqual([sentence]));

  it('has the heading, the paragraph and the sentence before', () => {
    const { manuscript } = read(
      '\\chapter{A}\\section{On \\emph{B}}\nOne. Two.\n\n\\cite{a} three. Four. Five \\cite{b}.\n\\appendix\\chapter{C}\\section*{D}',
    );
    expect(
      manuscript.citations.map(({ passage, section }) => [
        passage.heading,
        passage.paragraph,
        passage.previous,
        section,
      ]),
    ).toEqual([
      ['On B', '', 'Two.', 1],
      ['On B', '[OTHER] three. Four.', 'Four.', 1],
    ]);
    expect(manuscript.sections.map(({ number }) => number)).toEqual(['1', '1.1', 'A', undefined]);
  });

  it("reads the manuscript's own title, authors and packages", () => {
    const { manuscript } = read(tex`
      \documentclass{article} \usepackage[numbers, sort]{natbib}
      \title{On\\ Trees\thanks{Funded.}} \author{Jane Roe$^1$ \\ Some Place \and John van Doe} \date{May 2021}
      \begin{document} \begin{abstract} We plant. \end{abstract}`);
    expect(manuscript.paper).toEqual({
      title: 'On Trees',
      authors: ['Roe, Jane', 'van Doe, John'],
      year: 2021,
      abstract: 'We plant.',
    });
    expect(manuscript.packages.get('natbib')).toEqual(['numbers', 'sort']);
  });

  it('lists the sentences of a file with their spans', () => {
    const {
      workspace,
      cursor,
      read: text,
    } = read(
      '\\documentclass{article}\\foo{Not prose}\\begin{document}\n\\section{A}\nOne $x$ here. Two \\cite{a}. Three.\\footnote{\\cite{b}} Four.',
    );
    expect(
      workspace
        .sentencesOf(cursor.file)
        .map(({ start, end, cites }) => [text('main.tex').slice(start, end), cites]),
    ).toEqual([
      ['One $x$ here.', false],
      ['Two \\cite{a}.', true],
      ['Three.', true],
      ['Four.', false],
    ]);
  });
});

describe('the cursor', () => {
  it.each([
    [tex`As shown \cite{a, bl‸ake,c}.`, 'bl', 'blake', ['a', 'c']],
    [tex`As shown \cite{blake 03‸}.`, 'blake 03', 'blake 03', []],
    [tex`As shown \cite{a,‸}.`, '', '', ['a']],
    [tex`As shown \cite{a, blake 0‸`, 'blake 0', 'blake 0', ['a']],
    [tex`As shown \cite{‸ and more.`, '', '', []],
    [tex`\newcommand{\see}[1]{\citep{#1}} As shown \see{b‸}.`, 'b', 'b', []],
    [tex`As shown \cites{a}[3]{‸}.`, '', '', ['a']],
  ])('is in a key list: %s', (source, typed, slot, otherKeys) => {
    const { at, read: text } = read(source);
    expect(at.cite).toMatchObject({ typed, otherKeys });
    expect(text('main.tex').slice(at.cite!.slot.start, at.cite!.slot.end)).toBe(slot);
    expect(at.passage.before).toBe('As shown ');
  });

  it.each([tex`\cite[p‸]{a}`, tex`\cite{a}‸`, tex`% \cite{‸}`, tex`\ref{‸}`])(
    'is in no key list: %s',
    (source) => {
      expect(read(source).at.cite).toBeUndefined();
    },
  );

  it.each([
    ['Some \\emph{wo‸rds}.', true],
    ['Some $x$‸', true],
    ['A\\footnote{no‸te}', true],
    ['Some $x‸$', false],
    ['Some % words‸\n', false],
    ['\\label{a‸b}', false],
    ['\\section{Ti‸tle}', false],
    ['\\begin{equation} a‸ \\end{equation}', false],
    ['\\documentclass{article} wo‸rds \\begin{document}', false],
  ])('knows whether %s is prose', (source, inProse) => expect(read(source).at.inProse).toBe(inProse));

  it.each([
    ['One \\cite{a}. Two wo‸rds. Three.', { previous: 'One [OTHER].', before: 'Two wo', after: 'rds.' }],
    ['One. Two.‸', { previous: 'One.', before: 'Two.', after: '' }],
    ['One. Two. ‸', { previous: 'Two.', before: '', paragraph: 'One. Two.' }],
    ['One. Two.\n\n‸', { previous: 'Two.', before: '', paragraph: '' }],
    ['One. Two.\n\n‸\n\nThree.', { previous: 'Two.', before: '', paragraph: '' }],
  ])('splits %s', (source, passage) => expect(read(source).at.passage).toMatchObject(passage));
});

it('honours an ignore comment on the line, or alone above it', () => {
  const text = 'a % autocite: ignore\nb\n% autocite: ignore\nc\nd \\% autocite: ignore';
  expect(['a ', 'b\n', 'c\n', 'd '].map((line) => isIgnored(text, text.indexOf(line)))).toEqual([
    true,
    false,
    true,
    false,
  ]);
});
