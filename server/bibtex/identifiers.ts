const unescape = (text: string): string =>
  text.replace(/\\textunderscore ?|\{\\_\}/g, '_').replace(/\\(?=[_%&#])/g, '');

const DOI = /\b10\.\d{4,9}\/[^\s"{}\\?#,]{1,200}/;
const ESCAPE = /%(2F|28|29|3A|3B|3C|3E)/gi;

/** The first DOI in a field, address or reference: in lower case, without a resolver or trailing punctuation. */
export function findDoi(text: string): string | undefined {
  if (!text.includes('10.')) return undefined;
  let doi = DOI.exec(unescape(text).replace(ESCAPE, (escape) => decodeURIComponent(escape)))?.[0];
  if (!doi) return undefined;
  doi = doi.replace(/[.;:'”\]]+$/, '').replace(/(?:\.pdf|\/(?:abstract|full|pdf|epdf|meta))$/i, '');
  if (doi.endsWith(')') && doi.split(')').length > doi.split('(').length) doi = doi.replace(/\.?\)$/, '');
  return doi.toLowerCase();
}

const ID = String.raw`(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z]{2,9}(?:-[a-z]{2,3})?(?:\.[a-z]{2})?/\d{7})(?!\d)`;
const BARE = new RegExp(String.raw`^\s*${ID}(?:v\d+)?\s*(?:\[.*\]\s*)?$`, 'i');
const NAMED = new RegExp(
  String.raw`(?:arxiv(?:\.org/(?:abs|pdf|html)/|[\s:.,{}~]{0,4}(?:(?:preprint|e-?prints?)[\s:.,]{0,3})?)|\babs/(?=\d{4}\.\d{4,5}(?:v\d+)?(?![\w/-])))${ID}`,
  'i',
);
const OLD_STYLE =
  /\b((?:astro-ph|hep-(?:th|ph|ex|lat)|gr-qc|quant-ph|cond-mat|nucl-(?:th|ex)|math-ph)\/\d{7})\b/;
/** ADS writes 1207.7214 as 2012arXiv1207.7214A, and 1810.04805 as 2018arXiv181004805D. */
const BIBCODE = /\d{4}arXiv(\d{4})\.?(\d{4,5})/;

/** The arXiv id that a text is or names, without its version. */
export function findArxiv(text: string): string | undefined {
  const bibcode = BIBCODE.exec(text);
  if (bibcode) return `${bibcode[1]}.${bibcode[2]}`;
  const id = (BARE.exec(text) ?? NAMED.exec(text) ?? OLD_STYLE.exec(text))?.[1];
  return id?.toLowerCase().replace(/\.[a-z]{2}\//, '/');
}
