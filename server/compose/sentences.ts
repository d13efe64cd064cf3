import { CITE } from '../../model/text/markers';
import { blank, type Draft, type DraftRequest } from './draft';

/** One to three different drafts, best first. */
export function draftSentences({ evidence, typed = '' }: DraftRequest): Draft[] {
  const text = `${typed.trimEnd()} ${CITE} ${blank('what this work shows')}.`.trimStart();
  const grounds = [{ source: 'Title', text: evidence.paper.title }];
  return [{ text, typed, textual: true, kind: 'stub', origin: 'for you to finish', grounds, ghost: false }];
}
