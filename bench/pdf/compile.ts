import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { Manuscript } from '../../server/project/manuscript';

const SECONDS_A_RUN = 25;
/** Conferences whose style files set two columns, and those that cite by number. */
const TWO_COLUMNS =
  /^(?:icml|cvpr|iccv|acl|naacl|emnlp|aaai|ijcai|aistats|mlsys|uai|spconf|interspeech|livecoms)/i;
const NUMBERED = /^(?:cvpr|iccv|eccv|spconf|interspeech|livecoms)/i;
const VENUES = /^(?:n(?:eur)?ips|iclr|colm|tmlr|jmlr|corl|lsst)/i;

/** What journals' classes give their papers, beyond the standard article. */
const BASES: [RegExp, string][] = [
  [
    /^(?:aastex|emulateapj)/,
    String.raw`\LoadClass[twocolumn]{article}\RequirePackage{amsmath,amssymb,graphicx,natbib,hyperref}
\bibpunct{(}{)}{;}{a}{}{,}\@for\name:=apj,apjl,apjs,aj,aap,aaps,mnras,pasp,araa,nat,prd,icarus,procspie,apss\do{%
\expandafter\edef\csname\name\endcsname{\noexpand\MakeUppercase{\name}}}`,
  ],
  [/^agujournal/, String.raw`\LoadClass{article}\RequirePackage{apacite}`],
  [/\.cls$/, String.raw`\LoadClass{article}`],
];

/** The collection has no style files or figures. This stands in for a venue's style: its columns and its natbib. */
function standIn(name: string, loadsNatbib: boolean): string {
  const base = BASES.find(([pattern]) => pattern.test(name))?.[1] ?? '';
  const start = String.raw`\DeclareOption*{}\ProcessOptions\relax ${base}`;
  if (!TWO_COLUMNS.test(name) && !VENUES.test(name)) return start;
  return String.raw`${start}\RequirePackage{times,amsmath,amssymb,graphicx,xcolor,url}
${loadsNatbib ? '' : String.raw`\RequirePackage[${NUMBERED.test(name) ? 'numbers' : 'round'}]{natbib}`}
${TWO_COLUMNS.test(name) ? String.raw`\textwidth=7in\oddsidemargin=-.25in\evensidemargin=-.25in\columnsep=.3in\twocolumn` : ''}
${/^(?:icml|acl|naacl|emnlp|aaai)/i.test(name) ? String.raw`\AtBeginDocument{\let\cite\citep\providecommand\newcite{\citet}}` : ''}
\providecommand\And{\and}\providecommand\AND{\and}\providecommand\icmltitle[1]{{\centering\Large\bfseries #1\par}}
`;
}

const installed = (file: string): boolean => spawnSync('kpsewhich', [file]).status === 0;

/** Compiles a copy of a project under `folder`, passing over errors, and returns its PDF if one came out. */
export function compile(project: string, manuscript: Manuscript, folder: string): string | undefined {
  const root = join(folder, relative(project, manuscript.root));
  const [cwd, job] = [dirname(root), basename(root, '.tex')];
  const pdf = join(cwd, `${job}.pdf`);
  if (existsSync(folder)) return existsSync(pdf) ? pdf : undefined;
  cpSync(project, folder, { recursive: true });
  const { packages, documentClass, bibliographyStyle } = manuscript;
  const names = [...packages.keys()].map((name) => `${name}.${name === documentClass ? 'cls' : 'sty'}`);
  const present = spawnSync('kpsewhich', names, { encoding: 'utf8' }).stdout;
  for (const file of names.filter((name) => !present.includes(`/${name}\n`) && !name.includes('/'))) {
    writeFileSync(join(cwd, file), standIn(file, packages.has('natbib') || packages.has('cite')));
  }
  // Files that a build script would have generated.
  for (const { message } of manuscript.problems.filter(({ code }) => code === 'missing-include')) {
    const file = join(cwd, /"(.*?)(?:\.tex)?"/.exec(message)![1] + '.tex');
    if (!file.startsWith(folder)) continue;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, '');
  }
  const run = (program: string, ...args: string[]): boolean =>
    !spawnSync(program, args, { cwd, stdio: 'ignore', timeout: 1000 * SECONDS_A_RUN }).error;
  let prologue = String.raw`\PassOptionsToPackage{demo}{graphicx}\PassOptionsToPackage{demo}{graphics}`;
  const latex = (...flags: string[]): boolean =>
    run(
      'pdflatex',
      '-interaction=batchmode',
      '-no-shell-escape',
      `-jobname=${job}`,
      ...flags,
      `${prologue}\\input{${job}}`,
    );
  const aux = join(cwd, `${job}.aux`);
  if (!latex('-draftmode') || !existsSync(aux)) return undefined;
  if (packages.has('biblatex')) run('biber', job);
  else if (!existsSync(join(cwd, `${job}.bbl`))) {
    if (!bibliographyStyle || !installed(`${bibliographyStyle}.bst`))
      writeFileSync(
        aux,
        `${readFileSync(aux, 'latin1').replace(/\\bibstyle\{.*/g, '')}\\bibstyle{plainnat}\n`,
        'latin1',
      );
    run('bibtex', job);
  }
  // A .bbl made for natbib needs it, and the missing style file would have loaded it.
  const bbl = existsSync(join(cwd, `${job}.bbl`)) ? readFileSync(join(cwd, `${job}.bbl`), 'latin1') : '';
  if (/\\natexlab/.test(bbl) && !readFileSync(join(cwd, `${job}.log`), 'latin1').includes('natbib.sty')) {
    prologue += String.raw`\AddToHook{begindocument/before}{\usepackage[numbers]{natbib}}`;
    rmSync(aux);
    latex('-draftmode');
  }
  if (!packages.has('biblatex') && !/\\bibcite/.test(readFileSync(aux, 'latin1'))) latex('-draftmode');
  if (!latex()) rmSync(pdf, { force: true });
  return existsSync(pdf) ? pdf : undefined;
}
