import { OPENALEX, openAlexKey, SEMANTIC_SCHOLAR, semanticScholarKey } from './online/settings';

/** What `expand` sends and to whom, given the keys in the environment. It is shown before anything is sent. */
export function consentText({ abstracts = false }: { abstracts?: boolean } = {}): string {
  const services = semanticScholarKey() ? [OPENALEX, SEMANTIC_SCHOLAR] : [OPENALEX];
  const recipients = services
    .map(({ name, address }) => `${name} (${new URL(address()).host})`)
    .join(' and ');
  const fetched = abstracts
    ? 'their abstracts'
    : 'their abstracts, the papers that they cite and the papers that cite them';
  const key = openAlexKey() || semanticScholarKey() ? ' and your key for it' : '';
  return [
    `AutoCite will send the DOIs, arXiv ids and titles of your references to ${recipients}, to fetch ${fetched}. References that you list but do not cite are included. A service also sees your IP address${key}.`,
    "Your manuscript's text, title and authors, your file names and cite keys, and the titles of references marked as unpublished are not sent.",
    'What comes back goes into your library. Your .bib files are not changed.',
  ].join('\n');
}
