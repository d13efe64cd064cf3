import type { GraphNode } from '../../model/types';
import type { Paper } from '../paper';
import type { Cursor } from '../project/manuscript';

/** A paper that the manuscript could cite: from its .bib, from the library, or both. */
export interface Candidate {
  /** Stable across requests and sessions, so that follow-up requests and dismissals can name it. */
  id: string;
  /** Absent when the .bib lacks the paper. */
  key?: string;
  /** The .bib entry, with what it leaves out filled in from the library. */
  paper: Paper;
  /** Whether the manuscript cites it, under any key. */
  cited: boolean;
}

export interface Suggestion extends Candidate {
  /** The estimated chance that this is the paper meant. */
  score: number;
  /** Sure enough for ghost text. Only ever true of the first suggestion. */
  confident: boolean;
  /** Short and true, such as "cited with 4 of your references". */
  reason: string;
}

export interface MissedWork extends Suggestion {
  /** The keys of the author's references that lead to it, strongest first. */
  via: string[];
}

export interface CitingSentence {
  /** With CITE at this paper. */
  text: string;
  citing: Paper;
  /** From one of the author's earlier manuscripts. */
  own: boolean;
  postnote?: string;
}

/** All that is known about a paper, to ground a sentence or fill a hover. */
export interface Evidence {
  paper: Paper;
  /** What it is called, such as "BERT", most used first. */
  names: string[];
  /** From the library, most typical first; never from the manuscript at hand. */
  sentences: CitingSentence[];
  node: GraphNode;
}

export interface RankOptions {
  limit: number;
  /** Keeps papers whose key, authors, year or title words match, as "blake 03" does. */
  filter?: string;
  /** Leaves out what the manuscript cites already. */
  uncited?: boolean;
}

/** The ranking for one state of one manuscript. Every call is synchronous. */
export interface Advisor {
  /** The manuscript as the networks see it. */
  readonly node: GraphNode;
  /** The papers to cite at a place, without those in its cite command already. */
  rank(cursor: Cursor, options: RankOptions): Suggestion[];
  /** Outside a cite command: the paper for the clause just written, if one is surely wanted. */
  citationAfterClause(cursor: Cursor): Suggestion | undefined;
  /** The chance that a sentence which cites nothing should. */
  citationNeed(sentence: string): number;
  /** Papers not cited yet: for the manuscript, or for one section and those under it. */
  missed(options: {
    limit: number;
    section?: number;
    dismissed?: ReadonlySet<string>;
    from?: 'bibliography' | 'library';
  }): MissedWork[];
  /** By meaning, author, title and year; the cursor's sentence orders near ties. */
  search(text: string, options: { limit: number; cursor?: Cursor }): Suggestion[];
  byId(id: string): Candidate | undefined;
  byKey(key: string): Candidate | undefined;
  evidence(candidate: Candidate): Evidence;
  /** How alike two papers are in subject, from -1 to 1. */
  likeness(a: Candidate, b: Candidate): number;
  /** Pairs of positions in `papers`: one cites the other, or the library cites them together. */
  links(papers: readonly Candidate[]): { from: number; to: number; kind: 'cites' | 'cited-together' }[];
}
