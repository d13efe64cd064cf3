// What random inputs are made of: the tokens at which the parsers change course.
const split = (text: string) => text.trim().split(/\s+/);
const SPACES = [' ', ' ', '\n', '\n\n', '\n\n', '\r\n'];

export const LATEX_PIECES = [
  ...SPACES,
  ...split(String.raw`{ } } [ ] $ $$ % , . \ \\ #1 ~ & 😀 word Word a,b \( \) \[ \] \cite{ \cite{a} \citep[ \cites{a}{b}
    \nocite{*} \footnote{ \section{ \section{S} \emph{ \label{ \url{ \href{ \verb| | \' \m \m{ \w{ \w{k} \def\m{ \def\m{text}
    \newcommand{\w}[1]{\cite{#1}} \newcommand{\m}[1]{} \newcommand{\m}[2][]{#2#1\m} \let\w\cite \let\m \iffalse \else \fi
    \begin{verbatim} \end{verbatim} \begin{equation} \end{equation} \begin{abstract} \end{abstract} \begin{ \input{inc}
    \documentclass{article} \begin{document} \end{document} \endinput \title{ \author{ \and \bibliography{r} \usepackage{p}
    \begin{thebibliography}{9} \bibitem{k} \end{thebibliography} \constructor \toString{`),
  // Longer than a block's margin of lookahead, so that blocks do survive edits.
  `${'x'.repeat(300)}\n\n`,
  'x'.repeat(300),
];

export const BIB_PIECES = [
  ...SPACES,
  '\n@misc{',
  '\n@misc{k,',
  ' and ',
  ...split(String.raw`@ @misc( @string{ @string{s="v"} @preamble{ @comment{ { } } ( ) " , = # % \ \{ \" $ 12 s k title=
    title={T}, author={ crossref={k}, xdata={k}, ids={j}, __proto__={p}, constructor= \def\s{\s}
    @preamble{"\def\p{P}"} @misc{m,title={\p}}`),
];

export const REFERENCE_PIECES = [
  ...SPACES,
  ...[
    'Roe, J.',
    'J. Roe',
    'Jane Roe',
    ', ',
    '. ',
    ' and ',
    ' et al.',
    ' In ',
    'Phys. Rev. ',
    'van ',
    'AB ',
    '\\newblock ',
  ],
  ...split(
    '“ ” " ( ) : ; ? 2004 (2004) 12 word Word A https://example.org/ 10.1000/ arXiv:1706.03762 — [ ] * +',
  ),
];
