// What the extension and its webview pages tell each other.
import type { CitationMap, Drafts, Intent } from '../../server/protocol';

export interface DraftsState extends Drafts {
  heading: string;
  /** Absent where there is no intent to choose. */
  intent?: Intent;
  /** The optional writer is still at work. */
  waiting: boolean;
}

export interface TrainingState {
  losses: number[];
  /** What is being done now or, at the end, how it went. */
  message: string;
  /** Mean reciprocal rank on the held-out citations. */
  figures?: { before: number; after: number; adopted: boolean };
}

export type PaperAction = 'cite' | 'draft' | 'open';

export interface Pages {
  drafts: {
    state: DraftsState;
    message:
      | { kind: 'insert'; action: Drafts['drafts'][number]['action'] }
      | { kind: 'intent'; intent: Intent }
      | { kind: 'fetchAbstracts' | 'close' };
  };
  map: { state: CitationMap; message: { kind: PaperAction; id: string } };
  training: { state: TrainingState; message: never };
}
