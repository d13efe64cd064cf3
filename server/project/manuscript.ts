import type { Entry } from '../bibtex/entries';
import type { CiteForm } from '../latex/cite-commands';
import type { CitedKey } from '../latex/facts';
import type { Macro } from '../latex/macros';
import type { Passage } from '../latex/passage';
import type { Paper } from '../paper';
import type { Problem, Span } from '../problem';

export type { CitedKey, Entry, Macro, Passage };

export interface Bibliography {
  file: string;
  /**
   * Only `bibtex` can take a new entry. `bibitems` is a .bbl file or a `thebibliography` environment,
   * and `embedded` is a .bib inside a `filecontents` environment.
   */
  format: 'bibtex' | 'bibitems' | 'embedded';
  /** Of the whole file. */
  text: string;
  entries: readonly Entry[];
}

/** A \bibliography, an \addbibresource or one of their kin. */
export interface Declaration extends Span {
  file: string;
  command: string;
  names: readonly string[];
  /** The files that its names have led to. */
  paths: readonly string[];
}

/** One cite command, from its backslash to its last brace. */
export interface Citation extends Span {
  file: string;
  /** Without backslash or star: `citep`, or the author's own wrapper. */
  command: string;
  form: CiteForm;
  /** Without the `*` of \nocite{*}. */
  keys: readonly CitedKey[];
  /** The optional argument that names pages. */
  postnote?: string;
  /** Its closing brace has not been typed, so its last key may be half a key. */
  unclosed?: boolean;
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
  /** As LaTeX would print it, such as "2.1"; absent when starred or too deep. */
  number?: string;
}

/** An immutable view of one root file and all that it reaches. Paths are absolute. */
export interface Manuscript {
  root: string;
  /** The text of each LaTeX file, in reading order. */
  files: ReadonlyMap<string, string>;
  bibliographies: readonly Bibliography[];
  /** In reading order, and then those in the definitions of macros. */
  declarations: readonly Declaration[];
  /**
   * What can be cited, by key and alias. The same map for as long as no bibliography changes.
   * Under BibTeX, `get` and `has` ignore case as it does, so compare entries and not the keys as typed.
   */
  entries: ReadonlyMap<string, Entry>;
  /**
   * Whether `entries` holds every key that LaTeX would find. Only when it is `complete` is an unknown key
   * undefined; otherwise `problems` says what could not be read.
   */
  coverage: 'complete' | 'partial' | 'missing';
  /**
   * The cited keys that LaTeX will not find; empty unless `coverage` is complete. Collections cite their own
   * chapters by file name, under entries that the class makes, and such keys are not among them.
   */
  undefinedKeys: ReadonlySet<string>;
  /** In reading order. */
  citations: readonly Citation[];
  /** Keys written in the definitions of macros, for which `citations` has only the calls. */
  keysInMacros: readonly (CitedKey & { file: string })[];
  sections: readonly Section[];
  /** Its own title, authors, abstract and year, as far as it states them. */
  paper: Paper;
  /** Packages loaded, with their options. */
  packages: ReadonlyMap<string, readonly string[]>;
  documentClass?: string;
  bibliographyStyle?: string;
  /** The author's definitions as they stand at the end, by name without backslash. */
  macros: ReadonlyMap<string, Macro>;
  /** Files that could not be read, or not in the chosen encoding. Editing or saving one would damage it. */
  garbled: ReadonlySet<string>;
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

/** One sentence of running text. */
export interface Sentence extends Span {
  /** Plain prose, with citations as OTHER and formulas as MATH. */
  text: string;
  cites: boolean;
  /** Index into the manuscript's sections; -1 before the first, as in the abstract. */
  section: number;
}

export type Place = Pick<Cursor, 'file' | 'offset'>;

/** A key that stands for a citation still to be chosen. */
export const PLACEHOLDER_KEY = /^\?+$/;
