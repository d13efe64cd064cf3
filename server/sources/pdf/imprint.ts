import type { Paper } from '../../paper';
import type { Line } from './lines';

const YEAR = String.raw`\b(?:19|20)\d\d\b`;
/** The lines by which publishers and conferences mark a first page. */
const IMPRINT = [
  new RegExp(String.raw`(?:©|Copyright).{0,80}${YEAR}|\([cC]\) ?${YEAR}`),
  // Only where a line or a list of dates opens: prose names conferences and years too.
  new RegExp(
    String.raw`(?:^|[;/·•] ?)(?:Published\b|Accepted\b|(?:[\dA-Z]\S* )+Conference on).{0,80}${YEAR}`,
  ),
  /^(?:Appear\w+ in |In )?Proceedings of|\bISSN\b|\bVol(?:ume|\.) ?\d+[,.]? (?:No|Issue|Num)/i,
  new RegExp(String.raw`\p{Lu}\p{L}+\.?,? \d+(?: ?\(${YEAR}\),? \d|[,:] ?\d[\d–-]*,? \(?${YEAR})`, 'u'),
];
/** What authors, and the templates that print an imprint before there is one, put on a manuscript. */
const MANUSCRIPT =
  /\b(?:Submitted (?:to|for)|Under (?:double-blind )?review|Draft(?! \p{L})|Draft (?:version|of|manuscript|paper)|DRAFT|Anonymous|Confidential\b|CONFIDENTIAL|Preprint|Conference acronym|Conference.17|MNRAS 000)|manuscript (?:no\.|submitted)|Manuscript submitted|[Dd]o not (?:distribute|circulate|cite)|CLASS FILES|10\.\d{4}\/(?:nnn|[xX]{3}|1122445)/u;

/** Whether a first page shows that its paper has appeared. Names of authors do not: a draft has them too. */
export function showsPublication({ doi, arxiv }: Paper, firstPage: readonly Line[]): boolean {
  if (arxiv) return true;
  if (firstPage.some(({ text }) => MANUSCRIPT.test(text))) return false;
  return Boolean(doi) || firstPage.some(({ text }) => IMPRINT.some((imprint) => imprint.test(text)));
}
