import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { Manuscript } from '../../server/project/manuscript';

const SECONDS_A_RUN = 25;
/** Conferences whose style files set two columns, and those that cite by number. */
const TWO_COLUMNS =
  /^(?:icml|cvpr|iccv|acl|naacl|emnlp|aaai|ijcai|aistats|mlsys|uai|spconf|interspeech|livecoms)/i;
const NUMBERED = /^(?:cvpr|iccv|eccv|spconf|interspeech|livecoms)/i;
const VENUES = /^(?:n(?:eur)?ips|iclr|colm|tmlr|jmlr|corl|aas|emulateapj|lsst|agu)/i;

/** The collection has no style files or figures. This stands in for a venue's style: its columns and its natbib. */
function standIn(name: string, loadsNatbib: boolean): string {
  if (!TWO_COLUMNS.test(name) && !VENUES.test(name)) return '\\DeclareOption*{}\\ProcessOptions\n';
  return String.raw`\DeclareOption*{}\ProcessOptions
\RequirePackage{times,amsmath,amssymb,graphicx,xcolor,url}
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
    const base = file.endsWith('.cls') ? '\\LoadClass{article}\n' : '';
    const [options, ...rest] = standIn(file, packages.has('natbib') || packages.has('cite')).split('\n');
    writeFileSync(join(cwd, file), [options, base, ...rest].join('\n'));
  }
  const run = (program: string, ...args: string[]): boolean =>
    !spawnSync(program, args, { cwd, stdio: 'ignore', timeout: 1000 * SECONDS_A_RUN }).error;
  const prologue = String.raw`\PassOptionsToPackage{demo}{graphicx}\PassOptionsToPackage{demo}{graphics}\input{${job}}`;
  const latex = (...flags: string[]): boolean =>
    run('pdflatex', '-interaction=batchmode', '-no-shell-escape', `-jobname=${job}`, ...flags, prologue);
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
  if (!packages.has('biblatex') && !/\\bibcite/.test(readFileSync(aux, 'latin1'))) latex('-draftmode');
  if (!latex()) rmSync(pdf, { force: true });
  return existsSync(pdf) ? pdf : undefined;
}
