import type { Span } from '../problem';
import type { CiteForm } from './cite-commands';
import type { Flow } from './flow';
import type { Macro } from './macros';

export interface CitedKey extends Span {
  key: string;
  /** The key comes from a macro's body, and the span is that macro's call: never edit it as a key. */
  indirect?: boolean;
}

export interface CiteFact extends Span {
  kind: 'cite';
  command: string;
  form: CiteForm;
  keys: CitedKey[];
  /** The insides of its key lists, where they stand in the file. */
  lists: Span[];
  postnote?: string;
  unclosed?: boolean;
  /** Where its marker stands in the prose; `width` is 0 when it prints nothing there. */
  flow: Flow;
  at: number;
  width: number;
}

export interface IncludeFact extends Span {
  kind: 'include';
  name: string;
  /** From the import package: the folder in which the file and its own includes are found. */
  folder?: string;
  /** From the subfiles package: its own includes are found beside it. */
  subfile?: boolean;
  /** Its absence is no fault, as with \InputIfFileExists. */
  optional?: boolean;
}

export interface BibliographyFact extends Span {
  kind: 'bibliography';
  command: string;
  names: string[];
}

interface ProblemFact extends Span {
  kind: 'problem';
  code: 'unclosed-cite' | 'limit';
  message: string;
}

export type Property = 'title' | 'author' | 'abstract' | 'date' | 'keywords' | 'bibliographyStyle';

/** What a block of LaTeX says besides its citations. */
export type Fact =
  | IncludeFact
  | BibliographyFact
  | ProblemFact
  /** Found in a definition, so that it takes effect only where the macro is used. */
  | { kind: 'latent'; fact: CiteFact | BibliographyFact }
  | { kind: 'define'; name: string; macro: Macro }
  | { kind: 'package'; names: string[]; options: string[]; isClass: boolean }
  | { kind: 'property'; name: Property; value: string }
  | (Span & { kind: 'section'; level: number; title: string; starred: boolean })
  | (Span & { kind: 'bibitems'; text: string })
  | (Span & { kind: 'file-contents'; name: string; text: string })
  | { kind: 'begin-document'; at: number }
  | { kind: 'appendix' | 'end-of-file' };

/** About one paragraph: the unit that is read again after an edit. Offsets are those at the time of reading. */
export interface Block extends Span {
  /** The reading depends on no text past this offset. */
  reach: number;
  facts: Fact[];
  cites: CiteFact[];
  /** The running text first. */
  flows: Flow[];
  /** The running text, if it has a word in it. */
  prose: Flow | undefined;
  /** Starts and ends of commands, comments and formulas. */
  markup: number[];
  /** The macros that were looked up, and what was found. */
  uses: Map<string, Macro | undefined>;
}
