import { basename, dirname } from 'node:path';
import type { Source } from '../../library/records';
import type { Paper } from '../../paper';
import type { FileSystem } from '../../project/file-system';
import type { Manuscript } from '../../project/manuscript';

/** Ids have had five digits since 2015, which keeps a date such as 2012.1005 from passing for one. */
const ARXIV_NAME =
  /^(?:arxiv[-_. ]?)?((?:0[7-9]|1[0-4])(?:0[1-9]|1[0-2])\.\d{4}|(?:1[5-9]|[2-9]\d)(?:0[1-9]|1[0-2])\.\d{5})(?:v\d+)?(?![.\d]\d)(?:[-_. ]|$)/i;
/** How conference templates are told that a paper is accepted. */
const FINAL_SWITCH = /^[^%\n]{0,200}\\(?:iclr|acl|cvpr|iccv|nips|emnlp|naacl|coling|wacv)finalcopy\b/m;
const CONFERENCE_STYLE = /^(?:.*\/)?(?:neurips|nips|icml|aistats|corl|colm|tmlr|uai|collas)/i;

/** The user's word holds. In doubt a manuscript is a draft, which does no harm. */
export function isDraft(status: Source['status'], evidentlyPublished: boolean): boolean {
  return status ? status === 'draft' : !evidentlyPublished;
}

/** What the name of an arXiv download, or of the folder that it was unpacked into, says about the paper. */
export function arxivNameOf(path: string): Pick<Paper, 'arxiv' | 'year'> | undefined {
  const arxiv = ARXIV_NAME.exec(basename(path))?.[1];
  return arxiv ? { arxiv, year: 2000 + Number(arxiv.slice(0, 2)) } : undefined;
}

function isCameraReady({ root, files, packages }: Manuscript): boolean {
  const accepted = ([name, options]: [string, readonly string[]]): boolean =>
    CONFERENCE_STYLE.test(name) && options.some((option) => option === 'final' || option === 'accepted');
  return FINAL_SWITCH.test(files.get(root) ?? '') || [...packages].some(accepted);
}

/**
 * Whether a project is plainly the source of a published paper.
 * A package made for arXiv has the .bbl but nothing else that LaTeX writes, and often lacks the .bib.
 */
export function looksPublished(manuscript: Manuscript, fileSystem: FileSystem): boolean {
  const { root, bibliographies } = manuscript;
  const names = new Set(fileSystem.list(dirname(root)).map(({ name }) => name));
  if (names.has('00README.json') || names.has('00README.XXX')) return true;
  const stem = basename(root).replace(/\.\w+$/, '');
  const inUse =
    ['aux', 'log', 'pdf'].some((extension) => names.has(`${stem}.${extension}`)) || names.has('.git');
  if (inUse || !names.has(`${stem}.bbl`)) return false;
  return bibliographies.every(({ format }) => format === 'bibitems') || isCameraReady(manuscript);
}
