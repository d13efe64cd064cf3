/** What is known about a work, from any source. Every string is plain text; benign maths stays as `$...$`. */
export interface Paper {
  title: string;
  /** "Last, First", or an organisation's name. A list that the source cut short ends with "others". */
  authors: string[];
  year?: number;
  /** A lower-case BibTeX entry type. */
  type?: string;
  venue?: string;
  abstract?: string;
  keywords?: string;
  /** Lower case, without a resolver's address. */
  doi?: string;
  /** Without a version. */
  arxiv?: string;
  url?: string;
  volume?: string;
  number?: string;
  pages?: string;
  publisher?: string;
  retracted?: boolean;
}

export function surname(author: string): string {
  return author.split(',')[0].trim();
}

/** "Jane Smith" for "Smith, Jane". */
export function spokenName(author: string): string {
  return author.split(/,\s*/).reverse().join(' ');
}

/** "Smith", "Smith and Lee" or "Smith et al."; empty when no author is known. */
export function shortAuthors({ authors }: Paper): string {
  const names = authors.map(surname);
  return names.length > 2 || names[1] === 'others' ? `${names[0]} et al.` : names.join(' and ');
}

/** How a reference says that its work has not appeared yet. */
export const NOT_PUBLIC =
  /\bin[ ~]?prep(?!rint)|submitted|under (review|submission|revision)|unpublished|(personal|private) comm/i;

/** How publishers mark the title of a retracted paper. */
export const RETRACTED_TITLE = /^retracted(?: article)?:\s*/i;
