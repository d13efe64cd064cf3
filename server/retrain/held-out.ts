import { stableId } from '../library/identity';
import type { LibraryCitation, LibraryContents, LibraryPaper } from '../library/records';
import { buildIndex, type Progress } from '../recommend/index/build-index';
import { LibraryIndex } from '../recommend/index/library-index';
import { isHeldOut } from '../../model/training/held-out';

export interface Split {
  /** Knows every paper, but nothing of what the held-out ones cite: no signal can see an answer. */
  library: LibraryIndex;
  /** The citations of each held-out paper, in reading order. */
  hidden: LibraryCitation[][];
}

interface Choice {
  /** By default, the papers that the networks are never trained on. */
  held?(paper: LibraryPaper): boolean;
  /** These lose their citations too, since a fresher copy of them is at hand. */
  replaced?(paper: LibraryPaper): boolean;
  progress?: Progress;
}

export function holdOut(
  contents: LibraryContents,
  { held = (paper) => isHeldOut(stableId(paper)), replaced = () => false, progress }: Choice = {},
): Split {
  const papers = [...contents.papers()];
  const hidden = new Map<number, LibraryCitation[]>();
  function* citations(): Iterable<LibraryCitation> {
    let last = { citing: -1, held: false, replaced: false };
    for (const citation of contents.citations()) {
      const { citing } = citation;
      if (citing !== last.citing)
        last = { citing, held: held(papers[citing]), replaced: replaced(papers[citing]) };
      if (last.replaced) continue;
      if (!last.held) yield citation;
      else if (!hidden.get(citing)?.push(citation)) hidden.set(citing, [citation]);
    }
  }
  const library = new LibraryIndex(buildIndex({ ...contents, citations }, progress));
  return { library, hidden: [...hidden.values()] };
}
