import { BibitemReader } from '../../server/bibtex/bibitems';
import { readBib } from '../../server/bibtex/entries';
import { memoryFileSystem } from '../../server/project/file-system';
import { Workspace } from '../../server/project/workspace';
import { findMarkers } from '../../server/sources/pdf/markers';
import { BIB_PIECES, LATEX_PIECES, REFERENCE_PIECES } from '../../test/reading/pieces';
import { Tally } from './corpus';
import { time } from './speed';

const [SMALL, LARGE] = [25_000, 100_000];
/** Four times the input may take this many times as long: linear time gives 4, and quadratic time 16. */
const MOST_GROWTH = 9;
/** Below this, the growth is noise. */
const NOTICEABLE_MS = 150;

function readLatex(text: string): void {
  const workspace = new Workspace({ fileSystem: memoryFileSystem({ 'main.tex': text }) });
  workspace.cursorAt('main.tex', text.length >> 1);
  workspace.sentencesOf('main.tex');
}

const PARSERS: [string, string[], (text: string) => unknown][] = [
  ['LaTeX', LATEX_PIECES, readLatex],
  ['LaTeX in a group', LATEX_PIECES, (text) => readLatex(`\\def\\m#1{#1}\\m{${text}}`)],
  ['.bib', BIB_PIECES, (text) => readBib('a.bib', text)],
  ['.bib, in an entry', BIB_PIECES, (text) => readBib('a.bib', `@misc{k,${text}}`)],
  [
    '.bib, in fields',
    [...LATEX_PIECES, ...REFERENCE_PIECES],
    (text) => readBib('a.bib', `@misc{k,author="${text}",title="${text}",url="${text}"}`),
  ],
  [
    '.bbl',
    [...LATEX_PIECES, ...REFERENCE_PIECES],
    (text) => new BibitemReader().read([{ file: 'a.bbl', text: `\\bibitem{k}${text}` }]),
  ],
  ['printed citations', REFERENCE_PIECES, findMarkers],
];

/** Repeats each token that a parser knows, alone and with a second one, and looks for time that outgrows the input. */
export function measureGrowth(): Tally[] {
  const tally = new Tally('Repetitive inputs read in linear time');
  let slowest = 0;
  for (const [name, pieces, parse] of PARSERS)
    for (const [at, piece] of pieces.entries())
      for (const unit of [piece, piece + pieces[(7 * at + 3) % pieces.length]]) {
        const cost = (length: number): number => time(() => void parse(unit.repeat(length / unit.length)));
        const large = cost(LARGE);
        slowest = Math.max(slowest, large);
        tally.count(
          large < NOTICEABLE_MS || large < MOST_GROWTH * cost(SMALL),
          `${name}: ${JSON.stringify(unit.slice(0, 40))}: ${large.toFixed(0)} ms`,
        );
      }
  console.log(`The slowest ${LARGE / 1000} KB took ${slowest.toFixed(0)} ms`);
  return [tally];
}
