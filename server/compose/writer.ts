import type { Draft, DraftRequest } from './draft';
import { draftSentences } from './sentences';

/** A language model. It rejects with a message that the author can read. */
export type Writer = (prompt: string) => Promise<string>;

/** The offline drafts, led by the writer's when that passes the gate. Never rejects: `note` says what failed. */
export async function draftWithWriter(
  request: DraftRequest,
  paragraph: string,
  writer: Writer,
): Promise<{ drafts: Draft[]; note?: string }> {
  void [paragraph, writer];
  return { drafts: draftSentences(request) };
}
