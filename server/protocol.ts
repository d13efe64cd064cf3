// What AutoCite adds to the Language Server Protocol. Every string is plain text unless it says otherwise.
import type { CompletionOptions, Position, Range } from 'vscode-languageserver';

/** Sent in `initializationOptions.settings`, then as `settings.autocite` of didChangeConfiguration. */
export interface Settings {
  ghostText: 'all' | 'citations' | 'off';
  /** Author and year beside keys that do not tell them. */
  inlayHints: boolean;
  /** Of the files that are read from disk, by its WHATWG label. */
  encoding: string;
}

export const DEFAULT_SETTINGS: Settings = { ghostText: 'all', inlayHints: true, encoding: 'utf-8' };

export interface InitializationOptions {
  settings?: Partial<Settings>;
  /** The client implements every one of `ClientCommands`. */
  clientCommands?: boolean;
  /** Another extension lists every key, so ours shows the best few only. */
  besideFullList?: boolean;
  /** The client has registered `COMPLETION` without waiting for the server, which so leaves it unannounced. */
  registersCompletion?: boolean;
}

export const COMPLETION: CompletionOptions = {
  // A space goes on narrowing, as in "blake 03".
  triggerCharacters: ['{', ',', ' '],
  resolveProvider: true,
  completionItem: { labelDetailsSupport: true },
};

/** A position in one version of a document. Nothing is inserted there once the document has changed. */
export interface Place {
  uri: string;
  version: number;
  position: Position;
}

export interface Status {
  /** Indexing is pending. Requests are answered meanwhile. */
  busy: boolean;
  papers: number;
  sentences: number;
  model: 'shipped' | 'retrained';
  /** Why there are no suggestions, or fewer than there could be. */
  problem?: string;
  /** The manuscript of the document asked about. These are paths, ready for the command line. */
  manuscript?: { root: string; bibliographies: string[]; entries: number; cited: number };
  /** The root file of each manuscript with an open document. */
  roots: string[];
}

export interface PaperInfo {
  /** Names the paper in later requests. */
  id: string;
  /** Absent when the .bib lacks the paper. */
  key?: string;
  title: string;
  /** "Smith et al. 2019". */
  label: string;
  /** "Smith 2019". */
  shortLabel: string;
  venue?: string;
  abstract?: string;
  /** An http or https address. */
  link?: string;
  /** Its .bib entry. */
  entry?: { uri: string; range: Range };
  cited: boolean;
  reason?: string;
  /** The keys of the author's references that lead to it. */
  via?: string[];
}

export interface MissedWork {
  /** The heading of the part that the lists are for; absent for the whole manuscript. */
  heading?: string;
  inBibliography: PaperInfo[];
  notInBibliography: PaperInfo[];
  dismissed: PaperInfo[];
}

export type Intent = 'background' | 'use' | 'contrast';

/** The optional writer is named in each request, so that no setting of the server can turn on the network. */
export type Writer = { kind: 'editor' } | { kind: 'address'; address: string; model: string; key?: string };

export interface Draft {
  /** As it will stand in the manuscript. */
  latex: string;
  /** Where the wording comes from, such as "from the abstract" or "reused from your earlier manuscript". */
  origin: string;
  /** What it rests on: the title, a passage of the abstract, or citing sentences. */
  evidence: { source: string; text: string }[];
  /** Pass it to `autocite.apply` to insert the draft. */
  action: PreparedAction;
}

export interface Drafts {
  /** Best first. */
  drafts: Draft[];
  /** To show beside them: that sentences are English only, or that the writer failed. */
  notes: string[];
  /** Little is known of the paper: offer to fetch abstracts. */
  thin: boolean;
}

export interface CitationNeed {
  uri: string;
  range: Range;
  sentence: string;
  /** Where the citation would go. */
  place: Place;
  candidates: PaperInfo[];
}

export interface CitationMap {
  /** The manuscript's node has the id `manuscript`. */
  nodes: (PaperInfo & { role: 'manuscript' | 'reference' | 'suggestion' })[];
  /** `leads-to` goes from a reference to a suggestion; `alike`, to a paper that nothing else places. */
  edges: { from: string; to: string; kind: 'cites' | 'cited-together' | 'leads-to' | 'alike' }[];
}

/** A change that the author has chosen. The server works out its edits at the moment that it is applied. */
export type Action =
  /** Cites in the manuscript's style, or joins the cite command or fills the placeholder at the place. */
  | { kind: 'cite'; place: Place; ids: string[] }
  /** Follows an accepted completion: gives the paper its entry, under the key that the text now has. */
  | { kind: 'addEntry'; uri: string; position: Position; id: string; key: string }
  /** Fetches the entry for the DOI or arXiv id typed as the key at the place. It sends that id alone. */
  | { kind: 'fetchEntry'; place: Place }
  | PreparedAction;

/** Made by the server; clients pass its data back unread. */
export interface PreparedAction {
  kind: 'prepared';
  place: Place;
  data: unknown;
}

/** From the client to the server. A failure that the author can act on has a one-line message to show. */
export interface Requests {
  'autocite/missed': {
    params: { uri: string; scope: 'manuscript' | 'chapter' | 'section'; position?: Position };
    result: MissedWork;
  };
  /** Dismissals last, for each manuscript. `dismissed: false` takes one back. */
  'autocite/dismiss': { params: { uri: string; id: string; dismissed: boolean }; result: null };
  /** With no `text`, ranks by the selection, or else by the sentence at its end. */
  'autocite/search': { params: { uri: string; selection: Range; text: string }; result: PaperInfo[] };
  /** Up to three sentences, and the shorter forms that fit. Words typed before the place are continued. */
  'autocite/drafts': {
    params: { place: Place; id: string; intent?: Intent; writer?: Writer };
    result: Drafts;
  };
  /** One draft: paragraphs about the papers, grouped by theme. */
  'autocite/relatedWork': { params: { place: Place; ids: string[] }; result: Drafts };
  /** The sentences of the document that probably need a citation. */
  'autocite/citationNeeds': { params: { uri: string }; result: CitationNeed[] };
  'autocite/map': { params: { uri: string }; result: CitationMap };
}

/** From the server to the client. */
export interface ClientRequests {
  /** Asks the editor's language model. Only sent while answering a request that named that writer. */
  'autocite/write': { params: { prompt: string }; result: string };
}

/** From the server to the client. */
export interface Notifications {
  /** The status or a manuscript has changed: ask again for what is on show. Never sent while typing goes on. */
  'autocite/changed': Record<string, never>;
  /** These .bib files had no unsaved changes before they were given an entry: save them. */
  'autocite/save': { uris: string[] };
}

/** Run by `workspace/executeCommand`, with one argument. */
export interface Commands {
  'autocite.status': { params: { uri: string } | undefined; result: Status };
  /** Picks up a changed library or model. Cheap when nothing has changed. */
  'autocite.reload': { params: undefined; result: null };
  /** Sends one `workspace/applyEdit`, then `autocite/save`. When it cannot, it shows why and answers false. */
  'autocite.apply': { params: Action; result: boolean };
}

export const COMMANDS: (keyof Commands)[] = ['autocite.status', 'autocite.reload', 'autocite.apply'];

/** What quick fixes run in a client that announced `clientCommands`, each with its one argument. */
export interface ClientCommands {
  /** Shows the paper's drafts with their evidence, and applies the one chosen. */
  'autocite.chooseDraft': { place: Place; id: string };
  /** Applies an action that uses the network, once the author has agreed to the sentence `sends`. */
  'autocite.applyOnline': { action: Action; sends: string };
}
