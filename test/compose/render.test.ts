import { describe, expect, it } from 'vitest';
import type { Draft } from '../../server/compose/draft';
import { escapeLatex } from '../../server/compose/render/escape';
import { renderCitation, renderDraft } from '../../server/compose/render/insertion';
import { isEnglish } from '../../server/compose/render/language';
import { applied, project } from './support';

const tex = String.raw;
const paper = { title: 'T', authors: ['Müller, A.', 'Lee, B.', 'Kim, C.'] };
const draft = (text: string, rest: Partial<Draft> = {}): Draft => ({
  text,
  typed: '',
  textual: text.startsWith('[CITE]'),
  kind: 'frame',
  origin: '',
  grounds: [],
  ghost: true,
  ...rest,
});

function open(body: string, preamble = '') {
  return project(`\\documentclass{article}\n${preamble}\n\\begin{document}\n${body}\n\\end{document}\n`);
}

function insert(body: string, sentence: Draft, preamble = '') {
  const files = open(body, preamble);
  return renderDraft(sentence, { key: 'new', paper }, files.manuscript(), files.cursor);
}

describe('a draft', () => {
  it.each([
    ['', tex`Known~\cite{a}.`, tex`M{\"{u}}ller et al.~\cite{new}`],
    ['', tex`Gödel knew~\cite{a}.`, tex`Müller et al.~\cite{new}`],
    [tex`\usepackage{natbib}`, '', tex`\citet{new}`],
    [tex`\usepackage[numbers]{natbib}\bibliographystyle{unsrt}`, '', tex`M{\"{u}}ller et al.~\citep{new}`],
    [tex`\usepackage{natbib}`, tex`Kay et al.~\citep{a} agree.`, tex`M{\"{u}}ller et al.~\citep{new}`],
    [tex`\usepackage{biblatex}`, tex`Known~\parencite{a}.`, tex`\textcite{new}`],
    [tex`\usepackage{apacite}`, '', tex`\citeA{new}`],
    ['', tex`\newcite{a} agree.`, tex`\newcite{new}`],
  ])('names the authors as “%s %s” does', (preamble, body, subject) => {
    expect(insert(`${body}\n\n‸`, draft('[CITE] agree.'), preamble).text).toBe(`${subject} agree.`);
  });

  it('cites beside its words with the usual command and tie', () => {
    expect(insert(tex`Known \citep{a}, and more \citep{b}.‸`, draft('Adam [CITE] works.')).text).toBe(
      tex` Adam \citep{new} works.`,
    );
  });

  it('adds only what was not typed', () => {
    expect(insert('We use ‸', draft('We use Adam [CITE].', { typed: 'We use ' })).text).toBe(
      tex`Adam~\cite{new}.`,
    );
  });

  it('wraps as the lines around it do, with their indentation and line endings', () => {
    const files = open('');
    const lines = [
      '  These lines are wrapped by hand at about',
      '  forty columns, and they go on and on and',
      '  on for a while. Here they end.',
    ];
    const text = `\\documentclass{article}\r\n\\begin{document}\r\n${lines.join('\r\n')}`;
    files.write('main.tex', text);
    const sentence = draft('Adam [CITE] is a method for the stochastic optimization of networks.');
    const edit = renderDraft(sentence, { key: 'new', paper }, files.manuscript(), {
      ...files.cursor,
      offset: text.length,
    });
    expect(edit.text).toBe(
      '\r\n  Adam~\\cite{new} is a method for the\r\n  stochastic optimization of networks.',
    );
  });

  it('takes a line of its own where each sentence has one', () => {
    expect(insert('This is one.\nThis is two.\nThis is three.‸', draft('Adam [CITE] works.')).text).toBe(
      '\nAdam~\\cite{new} works.',
    );
  });

  it('turns blanks into tab stops, and keeps all else text in a snippet', () => {
    expect(insert('‸', draft('We use $x_1$ at 5$ [CITE] to ⟨your aim⟩.'))).toMatchObject({
      text: tex`We use $x_1$ at 5\$~\cite{new} to [TODO: your aim].`,
      snippet: 'We use \\$x_1\\$ at 5\\\\\\$~\\\\cite{new\\} to ${1:[TODO: your aim]}.',
    });
  });
});

it.each([
  ['50% of R&D_1 #2', tex`50\% of R\&D\_1 \#2`],
  [tex`\input{x}`, tex`\textbackslash{}input\textbraceleft{}x\textbraceright{}`],
  [tex`$\input{x}$`, tex`\$\textbackslash{}input\textbraceleft{}x\textbraceright{}\$`],
  ['$^^5cinput$', tex`\$\textasciicircum{}\textasciicircum{}5cinput\$`],
  ['from $5 to $6', tex`from \$5 to \$6`],
  [tex`$k$-means at $\sqrt{s} = 13$ in $O(n^{2})$`, tex`$k$-means at $\sqrt{s} = 13$ in $O(n^{2})$`],
  ['β-cells "live"', tex`\ensuremath{\beta}-cells ${'``'}live''`],
])('escapes %s', (text, latex) => {
  expect(escapeLatex(text)).toBe(latex);
});

describe('a bare citation', () => {
  const cite = (body: string) => {
    const files = open(body);
    return applied(files.read('main.tex'), renderCitation(['new'], files.manuscript(), files.place())).split(
      '\n',
    )[3];
  };

  it.each([
    ['It is known‸.', tex`It is known~\cite{new}.`],
    [tex`It is known~\cite[p.~3]{a, b}‸.`, tex`It is known~\cite[p.~3]{a, b, new}.`],
    [tex`It is known~\cite{??‸}.`, tex`It is known~\cite{new}.`],
    [tex`It is known~\cite{‸a}.`, tex`It is known~\cite{a,new}.`],
    [tex`It is known~\citep[see][]{?‸}.`, tex`It is known~\citep[see][]{new}.`],
    [tex`\def\both{\cite{a,b}}As in \both‸.`, tex`\def\both{\cite{a,b}}As in \both~\cite{new}.`],
    [tex`It is known\nocite{a}‸.`, tex`It is known\nocite{a}~\cite{new}.`],
    [tex`It is known~\cite{new}‸.`, tex`It is known~\cite{new}.`],
  ])('goes into %s', (body, result) => {
    expect(cite(body)).toBe(result);
  });
});

it('tells English prose from other prose, and asks babel when there is none', () => {
  const english = (body: string, preamble = '') => {
    const files = open(`${body}‸`, preamble);
    return isEnglish(files.manuscript(), files.place());
  };
  const german =
    'Die Ergebnisse dieser Arbeit zeigen, dass neuronale Netze in vielen Fällen besser abschneiden als klassische Verfahren, obwohl sie mehr Daten und deutlich längere Rechenzeiten brauchen.';
  expect(english(german)).toBe(false);
  expect(
    english('The results of this work show that networks do well.', tex`\usepackage[ngerman]{babel}`),
  ).toBe(true);
  expect(english('', tex`\usepackage[ngerman]{babel}`)).toBe(false);
  expect(english('')).toBe(true);
});
