import type { Paper } from '../paper';

export interface LibraryPaper extends Paper {
  /** Its place in `papers()`, from 0. It holds for one revision. */
  row: number;
  /** The ids that datasets gave it, then its keys in bibliographies; empty when it has neither. */
  sourceIds: string[];
  /** An unpublished manuscript: it cites, but is never suggested, exported unasked or a decoder's target. */
  draft: boolean;
  /** The root file, for a LaTeX project. */
  root?: string;
}

/** One citing sentence, or a bare link when `text` is empty. */
export interface LibraryCitation {
  citing: number;
  cited: number;
  text: string;
  /** The pages cited. */
  postnote?: string;
}

/** One consistent state of the library, streamed. */
export interface LibraryContents {
  revision: string;
  papers(): Iterable<LibraryPaper>;
  /** Grouped by citing paper, each paper's in the order that its source gave them. */
  citations(): Iterable<LibraryCitation>;
}

/** In order of trust: where two sources describe one paper, the earlier kind's fields are kept. */
export const SOURCE_KINDS = ['dataset', 'bibliography', 'online', 'project', 'corpus', 'pdf'] as const;

/** One thing that was added: a file, a dataset's folder or an online service. */
export interface Source {
  /** An absolute path, or a service's name. */
  location: string;
  kind: (typeof SOURCE_KINDS)[number];
  /** The location of the source that led to it, such as the .bib that names a PDF. */
  via?: string;
  /** Changes whenever reading the source again could give something else. */
  stamp?: string;
  /** What the user said its manuscripts are. It holds when the source is refreshed. */
  status?: 'draft' | 'published';
}

/** The id of the record that a project or a PDF has for itself. */
export const SELF = '';

/** What one source says about one paper. */
export interface SourceRecord {
  /** Unique within the source. */
  id: string;
  paper: Paper;
  draft?: boolean;
  root?: string;
}

/** A LibraryCitation between two records of one source. */
export interface SourceCitation {
  citing: string;
  cited: string;
  text: string;
  postnote?: string;
}

/** A part of a source. A citation may come before or after the records that it joins. */
export interface SourceBatch {
  records?: SourceRecord[];
  citations?: SourceCitation[];
}
