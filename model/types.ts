// What the rest of the product knows about the two networks. All text is plain prose with the markers of
// text/markers.ts.

export interface PaperText {
  /** The same in every library and session; learned residuals and the held-out split are keyed by it. */
  id: string;
  title: string;
  /** "Last, First". */
  authors: readonly string[];
  abstract?: string;
}

/** A paper with its surroundings in the graph. Any list may be empty; each comes most useful first. */
export interface GraphNode extends PaperText {
  /** The papers that it cites: its outer neighbours. */
  references: readonly PaperText[];
  /** The papers that cite it: its inner neighbours. */
  citers: readonly PaperText[];
  /** For a citing node its own citing sentences; for a cited node the sentences that cite it. */
  contexts: readonly string[];
  /** How many papers cite it, where `citers` is cut short. */
  citations?: number;
}

export interface LinkQuery {
  manuscript: GraphNode;
  /** Holds one CITE, often as its last word. Absent when the whole manuscript is the question. */
  sentence?: string;
  /** The sentence before it. */
  before?: string;
}

/** The parts of a link's score, each alone. */
export const RESEMBLANCES = [
  'titleToCursor',
  'contextsToCursor',
  'closestToCursor',
  'titleToManuscript',
  'contextsToManuscript',
  'graphToGraph',
] as const;
export type Resemblances = Record<(typeof RESEMBLANCES)[number], Float32Array>;

/** Higher is better. One value for each paper asked about. */
export interface LinkScores {
  autocite: Float32Array;
  /** What AutoCite's score is made of. Absent when no paper was asked about. */
  parts?: Resemblances;
  /** Absent when the query has no sentence. */
  ncn?: Float32Array;
}

export interface WritingQuery {
  manuscript: GraphNode;
  /** The decoder may copy a few words from its contexts, so none may come from an unpublished manuscript. */
  paper: GraphNode;
  /** What others call the paper, such as "BERT"; the decoder may copy these. */
  names: readonly string[];
  before?: string;
}

export interface DecodedSentence {
  /** With exactly one CITE. Copied words keep their spelling and case. */
  text: string;
  /** Mean log-probability of a word. */
  score: number;
}

/** The cited side of a pair, computed once a paper and valid for one model version. */
export type PaperCode = Int8Array;

/** Trained networks, ready to answer. Calls are deterministic, whatever else is in a batch. */
export interface Networks {
  readonly version: string;
  encode(papers: readonly GraphNode[]): PaperCode[];
  /** As `encode`, which needs the CPU, but on whichever backend the networks were loaded. */
  encodeAnywhere(papers: readonly GraphNode[]): Promise<PaperCode[]>;
  score(query: LinkQuery, papers: readonly PaperCode[]): LinkScores;
  /** Beam search. Each prefix, which may be empty, opens one or more of the sentences returned. */
  write(query: WritingQuery, prefixes: readonly string[]): DecodedSentence[];
  /** Mean log-probability of a word, for each sentence written by other means. */
  likelihood(query: WritingQuery, sentences: readonly string[]): number[];
  /** Frees the weights. */
  dispose(): void;
}

/**
 * A citation network to train on. Papers and edges are numbered from zero; an edge is one citing sentence, and a
 * citing paper's edges come in reading order.
 */
export interface Corpus {
  readonly paperCount: number;
  readonly citing: Int32Array;
  readonly cited: Int32Array;
  paper(index: number): PaperText;
  /** Empty where only the link is known. */
  sentence(edge: number): string;
  /** An unpublished manuscript: its sentences inform links but are never a decoder's target. */
  isDraft(paper: number): boolean;
}
