// Drafts and their entries, run through real TeX. Skipped where TeX Live is not installed.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { addEntries } from '../../server/compose/entries/add-entries';
import { renderParagraphs } from '../../server/compose/render/insertion';
import { draftSentences } from '../../server/compose/sentences';
import type { Paper } from '../../server/paper';
import { project, request } from './support';

const tex = String.raw;
const PAPERS: Paper[] = [
  {
    title: 'Growth of 50% in R&D Spending',
    authors: ['Müller, Jörg'],
    year: 2001,
    venue: 'Money & Banking',
    doi: '10.1000/a_b',
  },
  {
    title: tex`Production of β Particles at $\sqrt{s} = 13$ TeV`,
    authors: ['Łukasz, A.', 'Dvořák, B.', 'Lee, C.'],
    year: 2002,
    arxiv: '0201.00001',
  },
  {
    title: tex`Reading \input{missing} and $\write18{x}$ for #1_fans {`,
    authors: ['AT&T Labs'],
    year: 2003,
    url: 'https://example.org/a%20b#c',
  },
  {
    title: 'Stress in Polish Dialects, § 2',
    authors: ['Wałęsa, Þór', 'Nguyễn, An', 'Phạm, Ấn', 'Ǫrn, Bo'],
    year: 2004,
  },
  {
    title: 'Теория игр: «Введение» № 2',
    authors: ['Чехов, Юрий', 'Trương, Hải'],
    year: 2005,
    venue: 'Наука',
  },
  {
    title: 'Tones of 的 at 25 ℃ in Αθήνα ★ ½ € ≪ ə',
    authors: ['王, 伟'],
    year: 2006,
    url: 'https://example.org/论',
  },
];
const has = (program: string) => !spawnSync(program, ['--version']).error;
const hasPackage = (name: string) => has('kpsewhich') && spawnSync('kpsewhich', [`${name}.sty`]).status === 0;

for (const { name, engine, preamble, end } of [
  { name: 'cite', engine: 'bibtex', preamble: '', end: tex`\bibliographystyle{plain}\bibliography{refs}` },
  {
    name: 'natbib',
    engine: 'bibtex',
    preamble: '',
    end: tex`\bibliographystyle{plainnat}\bibliography{refs}`,
  },
  {
    name: 'apacite',
    engine: 'bibtex',
    preamble: '',
    end: tex`\bibliographystyle{apacite}\bibliography{refs}`,
  },
  {
    name: 'biblatex',
    engine: 'biber',
    preamble: tex`\ExecuteBibliographyOptions{maxnames=9}\addbibresource{refs.bib}`,
    end: tex`\printbibliography`,
  },
]) {
  it.skipIf(!has('pdflatex') || !has(engine) || !hasPackage(name))(
    `compiles with ${name} and ${engine}`,
    () => {
      const files = project(
        `\\documentclass{article}\\usepackage{url,${name}}${preamble}\n\\begin{document}\n‸\n${end}\n\\end{document}\n%! refs.bib\n`,
      );
      const manuscript = files.manuscript();
      const { keys, edits } = addEntries(
        PAPERS.map((paper) => ({ paper })),
        manuscript,
      );
      const drafts = PAPERS.map((paper, i) => ({
        draft: draftSentences(request(paper)).at(-1)!,
        cited: [{ key: keys[i], paper }],
      }));
      const prose = renderParagraphs([drafts], manuscript, files.cursor);
      expect(prose.text).toContain(tex`50\% in R\&D`);
      expect(prose.text).toContain(tex`$\sqrt{s} = 13$`);
      files.apply([prose, ...edits]);

      const run = (program: string, ...options: string[]) => {
        const { status, stdout } = spawnSync(program, [...options, 'main'], {
          cwd: files.folder,
          encoding: 'latin1',
        });
        expect(status, stdout).toBe(0);
      };
      const latex = () => run('pdflatex', '-halt-on-error', '-interaction=nonstopmode');
      latex();
      run(engine);
      latex();
      latex();
      expect(files.read('main.log')).not.toMatch(/undefined|Missing character/);
      expect(existsSync(files.path('main.pdf'))).toBe(true);
    },
  );
}
