import { hash } from '../../../model/text/hash';
import { withoutTarget } from '../../../model/text/markers';
import { addScaled, normalise } from '../../../model/text/vectors';
import { TABLE_WIDTH } from '../../../model/text/word-table';
import { identityKeys, stableId } from '../../library/identity';
import type { LibraryContents, LibraryPaper } from '../../library/records';
import { groupItems, type Groups, membersOf } from './groups';
import { GrowingArray } from './growing-array';
import { labelOf, prefixTerms } from './labels';
import { meaningOf, restore, rowOf, storeRow } from './meaning';
import { nearnessToCite } from './nearness';
import { type PackedTexts, textAt, TextPacker } from './packed-texts';
import { type Postings, PostingsBuilder } from './postings';
import { type Shelf, ShelfBuilder } from './shelf';
import { phrasesOf, readWords, termsOf } from './words';

/** All that ranking needs of a library, in typed arrays. Papers are numbered from zero; an edge is one citation. */
export interface IndexData extends PaperData, EdgeData, SaidData {
  revision: string;
  edgesTo: Groups;
  /** For each paper, the distinct papers that it cites, and that cite it. */
  references: Groups;
  citers: Groups;
}

interface PaperData {
  shelf: Shelf;
  /** Each LibraryPaper as JSON. */
  records: PackedTexts;
  labels: PackedTexts;
  prefixes: Postings;
  /** The look-up keys of `handlesOf`. */
  handles: Postings;
  drafts: Uint8Array;
}

interface EdgeData {
  citing: Int32Array;
  cited: Int32Array;
  sentences: PackedTexts;
  postnotes: PackedTexts;
  /** Equal for the edges of one sentence that cites several papers. */
  sentenceIds: Int32Array;
}

/** What is said of each paper. A document here is a position in `edgesTo`, so one paper's postings are adjacent. */
interface SaidData {
  /** Weighted by nearness to the citation. */
  saidWords: Postings;
  saidPhrases: Postings;
  /** The paper that each document cites. */
  saidOf: Int32Array;
  /** A paper's own meaning together with that of the sentences that cite it. */
  profiles: Int8Array;
}

export type Progress = (done: number, total: number) => void;

const PHRASE_NEARNESS = 0.15;
const FAR_WORD_WEIGHT = 0.25;
/** More sentences hardly move a profile. */
const PROFILE_SENTENCES = 40;
const LEAST_NEARNESS = 0.02;
const PROGRESS_EVERY = 2000;

function handlesOf(paper: LibraryPaper): string[] {
  return [...identityKeys(paper), ...paper.sourceIds, stableId(paper), ...(paper.root ? [paper.root] : [])];
}

function indexPapers(papers: readonly LibraryPaper[], progress: Progress): PaperData {
  const shelf = new ShelfBuilder(papers.length);
  const [records, labels] = [new TextPacker(), new TextPacker()];
  const [prefixes, handles] = [new PostingsBuilder(), new PostingsBuilder()];
  papers.forEach((paper, i) => {
    const label = labelOf(paper);
    shelf.add(paper);
    records.add(JSON.stringify(paper));
    labels.add(label);
    prefixes.add(prefixTerms(label.split(' ')));
    handles.add(new Map(handlesOf(paper).map((handle) => [hash(handle), 1])));
    if (i % PROGRESS_EVERY === 0) progress(i, papers.length);
  });
  const drafts = Uint8Array.from(papers, ({ draft }) => Number(draft));
  return {
    shelf: shelf.finish(),
    records: records.finish(),
    labels: labels.finish(),
    prefixes: prefixes.finish(),
    handles: handles.finish(),
    drafts,
  };
}

function copyEdges(contents: LibraryContents): EdgeData {
  const [citing, cited, sentenceIds] = [0, 1, 2].map(() => new GrowingArray(Int32Array));
  const [sentences, postnotes] = [new TextPacker(), new TextPacker()];
  for (const citation of contents.citations()) {
    citing.push(citation.citing);
    cited.push(citation.cited);
    sentenceIds.push(citation.text ? hash(withoutTarget(citation.text)) : 0);
    sentences.add(citation.text);
    postnotes.add(citation.postnote ?? '');
  }
  return {
    citing: citing.finish(),
    cited: cited.finish(),
    sentenceIds: sentenceIds.finish(),
    sentences: sentences.finish(),
    postnotes: postnotes.finish(),
  };
}

function linkPapers(
  { citing, cited }: EdgeData,
  paperCount: number,
): Pick<IndexData, 'references' | 'citers'> {
  // Edges come grouped by citing paper, so a repeated link is one whose cited paper was last reached from the same.
  const lastCiter = new Int32Array(paperCount).fill(-1);
  const links: number[] = [];
  cited.forEach((paper, edge) => {
    if (lastCiter[paper] !== citing[edge]) links.push(edge);
    lastCiter[paper] = citing[edge];
  });
  const ends = (from: Int32Array, to: Int32Array): Groups => {
    const { starts, items } = groupItems(links.length, paperCount, (link) => from[links[link]]);
    return { starts, items: items.map((link) => to[links[link]]) };
  };
  return { references: ends(citing, cited), citers: ends(cited, citing) };
}

function indexSentences(
  { meanings, years }: Shelf,
  { sentences, cited }: EdgeData,
  edgesTo: Groups,
  progress: Progress,
): SaidData {
  const [saidWords, saidPhrases] = [new PostingsBuilder(), new PostingsBuilder()];
  const profiles = new Int8Array(meanings.length);
  for (let paper = 0; paper < years.length; paper++) {
    const profile = new Float32Array(TABLE_WIDTH);
    let heard = 0;
    for (const edge of membersOf(edgesTo, paper)) {
      const words = readWords(textAt(sentences, edge));
      const nearness = nearnessToCite(words);
      saidWords.add(
        termsOf(
          words,
          nearness.map((near) => Math.max(near, LEAST_NEARNESS)),
        ),
      );
      saidPhrases.add(phrasesOf(words, nearness, PHRASE_NEARNESS));
      if (words.length === 0 || heard === PROFILE_SENTENCES) continue;
      addScaled(
        profile,
        meaningOf(
          words,
          nearness.map((near) => FAR_WORD_WEIGHT + near),
        ),
        1,
      );
      heard++;
    }
    addScaled(profile, restore(rowOf(meanings, paper)), Math.sqrt(heard) || 1);
    storeRow(profiles, paper, normalise(profile));
    if (paper % PROGRESS_EVERY === 0)
      progress(years.length + edgesTo.starts[paper], years.length + cited.length);
  }
  return {
    saidWords: saidWords.finish(),
    saidPhrases: saidPhrases.finish(),
    saidOf: edgesTo.items.map((edge) => cited[edge]),
    profiles,
  };
}

export function buildIndex(contents: LibraryContents, progress: Progress = () => {}): IndexData {
  const edges = copyEdges(contents);
  const papers = indexPapers([...contents.papers()], (done, total) =>
    progress(done, total + edges.cited.length),
  );
  const paperCount = papers.drafts.length;
  const edgesTo = groupItems(edges.cited.length, paperCount, (edge) => edges.cited[edge]);
  const said = indexSentences(papers.shelf, edges, edgesTo, progress);
  return {
    revision: contents.revision,
    ...papers,
    ...edges,
    ...said,
    ...linkPapers(edges, paperCount),
    edgesTo,
  };
}
