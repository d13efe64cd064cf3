/** Each address can be replaced through the environment, for a mirror or a test. */
const address = (variable: string, standard: string) => (): string => process.env[variable] || standard;

export const OPENALEX = {
  name: 'OpenAlex',
  address: address('AUTOCITE_OPENALEX_URL', 'https://api.openalex.org'),
  keyVariable: 'OPENALEX_API_KEY',
};
export const SEMANTIC_SCHOLAR = {
  name: 'Semantic Scholar',
  address: address('AUTOCITE_SEMANTIC_SCHOLAR_URL', 'https://api.semanticscholar.org/graph/v1'),
  keyVariable: 'SEMANTIC_SCHOLAR_API_KEY',
};
export const DOI_RESOLVER = { name: 'doi.org', address: address('AUTOCITE_DOI_URL', 'https://doi.org') };
export const ARXIV = { name: 'arXiv', address: address('AUTOCITE_ARXIV_URL', 'https://export.arxiv.org') };

export const openAlexKey = (): string | undefined => process.env[OPENALEX.keyVariable]?.trim();
export const semanticScholarKey = (): string | undefined => process.env[SEMANTIC_SCHOLAR.keyVariable]?.trim();
