import type { Paper } from '../paper';

export interface LibraryPaper extends Paper {
  /** The row in this library. */
  row: number;
  /** The ids that its sources gave it, the first source's first. */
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
