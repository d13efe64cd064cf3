import type { Paper } from '../paper';
import type { Problem, Span } from '../problem';

export interface Entry extends Span {
  file: string;
  key: string;
  keySpan: Span;
  /** Further keys, from biblatex's `ids`. */
  aliases: readonly string[];
  /** Lower-case names to LaTeX source, with @string, crossref and xdata resolved. */
  fields: Readonly<Record<string, string>>;
  /** The same object for as long as the entry's text is unchanged, so that caches can be keyed by it. */
  paper: Paper;
}

export interface Bibliography {
  file: string;
  /** `bibitems` is a .bbl file or a `thebibliography` environment, which cannot take a new entry. */
  format: 'bibtex' | 'bibitems';
  text: string;
  entries: readonly Entry[];
  /** Where the manuscript declares it. */
  declaration?: Span & { file: string; command: string };
}

/** The prose around one place: macros expanded, other citations as OTHER, formulas as MATH. */
export interface Passage {
  /** The sentence up to the place. */
  before: string;
  /** The rest of the sentence. */
  after: string;
  /** The sentence before, even across a paragraph break. */
  previous: string;
  /** The paragraph before this sentence; at most its last 1,500 characters. */
  paragraph: string;
  /** The innermost heading. */
  heading: string;
}

export interface CitedKey extends Span {
  key: string;
}

/** One cite command, from its backslash to its last brace. */
export interface Citation extends Span {
  file: string;
  /** Without backslash or star: `citep`, or the author's own wrapper. */
  command: string;
  /** `textual` prints the authors as part of the sentence; `silent` prints nothing, as \nocite. */
  form: 'parenthetical' | 'textual' | 'silent';
  keys: readonly CitedKey[];
  /** The optional argument that names pages. */
  postnote?: string;
  /** The same object while its text is unchanged, so that caches can be keyed by it. */
  passage: Passage;
  /** Index into the manuscript's sections; -1 before the first. */
  section: number;
}

export interface Section extends Span {
  file: string;
  /** 0 for a chapter, 1 for a section, and so on. */
  level: number;
  title: string;
  /** As LaTeX would print it, such as "2.1"; absent when starred. */
  number?: string;
}

/** An immutable view of one root file and all that it reaches. Paths are absolute. */
export interface Manuscript {
  root: string;
  /** The text of each LaTeX file, in reading order. */
  files: ReadonlyMap<string, string>;
  bibliographies: readonly Bibliography[];
  /** By key and alias. The same map for as long as no bibliography changes. */
  entries: ReadonlyMap<string, Entry>;
  /** In reading order. */
  citations: readonly Citation[];
  sections: readonly Section[];
  /** Its own title, authors, abstract and year, as far as it states them. */
  paper: Paper;
  /** Packages loaded, with their options. */
  packages: ReadonlyMap<string, readonly string[]>;
  /** Unreadable files, broken entries, half-typed commands and missing includes. */
  problems: readonly Problem[];
}

/** What stands at one position of a manuscript. */
export interface Cursor {
  file: string;
  offset: number;
  /** False in comments, formulas, verbatim text, the preamble and arguments that are not prose. */
  inProse: boolean;
  /** Split at the cite command when the position is in one, else at the position. */
  passage: Passage;
  section: number;
  /** How many of the manuscript's citations end before this place. */
  citationsBefore: number;
  /** Present in the key list of a cite command, closed or not. */
  cite?: {
    citation: Citation;
    /** The whole key under the cursor, possibly empty; words typed with spaces count as one. */
    slot: Span;
    /** The slot's text up to the cursor. */
    typed: string;
    otherKeys: readonly string[];
  };
}
