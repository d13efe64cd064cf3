// Drafts are plain English with markers. render/ turns them into LaTeX.
import type { GraphNode, Networks, WritingQuery } from '../../model/types';
import type { Intent } from '../protocol';
import type { Evidence } from '../recommend/advisor';

export interface DraftRequest {
  evidence: Evidence;
  manuscript: GraphNode;
  /** The sentence before. */
  before?: string;
  /** `background` when absent. */
  intent?: Intent;
  /** The start of the sentence, as far as the author has written it. CITE in it means this very paper. */
  typed?: string;
  /** A clause has no full stop, and is led by the paper's name where it has one. */
  form?: 'sentence' | 'clause';
  networks?: Networks;
}

/** One piece of evidence, such as `{ source: 'Abstract', text: 'We propose ...' }`. */
export interface Ground {
  source: string;
  text: string;
}

export interface Draft {
  /** The whole sentence, typed words included, with exactly one CITE. A `blank` may stand in it. */
  text: string;
  /** The start of `text` that is in the manuscript already. */
  typed: string;
  /** CITE stands for the authors' names, as in "[CITE] propose". */
  textual: boolean;
  kind: 'decoder' | 'frame' | 'stub' | 'reuse' | 'writer';
  /** For the author: where the wording comes from, such as "from the abstract". */
  origin: string;
  grounds: Ground[];
  /** Whole and safe enough to be offered unasked. */
  ghost: boolean;
}

export const BLANK = /⟨([^⟨⟩]*)⟩/g;

/** A gap for what only the author knows. It becomes a snippet placeholder. */
export function blank(hint: string): string {
  return `⟨${hint}⟩`;
}

/** Only the title is known, so fetching the abstract would give better drafts. */
export function isThin({ paper, sentences }: Evidence): boolean {
  return !paper.abstract && sentences.length < 2;
}

/** The request as the decoder takes it. */
export function queryOf({ evidence, manuscript, before }: DraftRequest): WritingQuery {
  return { manuscript, paper: evidence.node, names: evidence.names, before };
}
