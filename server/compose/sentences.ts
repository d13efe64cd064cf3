import { CITE } from '../../model/text/markers';
import { agreementWith } from './agreement';
import { blank, type Draft, type DraftRequest } from './draft';
import { capitalise } from './english/casing';
import { liftsFrom } from './lifting';
import { contributionsOf } from './wording/contributions';
import { dossierOf } from './wording/dossier';
import { framesOf, placed, type Frame } from './wording/frames';
import { voiceOf } from './wording/predicates';
import { sharedTerms } from './wording/shared-terms';

/** One to three different drafts, best first. */
export function draftSentences(request: DraftRequest): Draft[] {
  const { evidence, manuscript, before = '', typed = '' } = request;
  const dossier = dossierOf(evidence);
  const terms = sharedTerms(dossier);
  const agreement = agreementWith(dossier, request);
  const lifts = liftsFrom([
    dossier.abstract.map(({ text }) => text).join(' '),
    ...dossier.citing.map(({ text }) => text),
  ]);
  const W = Number(process.env.W ?? 0.05);
  const rank = (frames: Frame[]): Frame[] =>
    frames
      .map((frame) => ({ frame, score: agreement(frame.text) - W * frame.doubt }))
      .sort((a, b) => b.score - a.score)
      .map(({ frame }) => frame);
  const plain = rank(
    framesOf(contributionsOf(dossier, terms.labels), terms, voiceOf(evidence.paper, manuscript)),
  )
    .slice(0, 30)
    .filter(({ text }) => !lifts(text));
  const all = rank([
    ...plain,
    ...(process.env.NOPLACE
      ? []
      : placed(plain.slice(0, 8), terms, `${manuscript.title} ${manuscript.abstract} ${before}`)),
  ]).filter(({ text }) => !lifts(text));
  const drafts = all
    .slice(0, 3)
    .map(({ text, textual, grounds }): Draft => ({
      text: `${capitalise(text)}.`,
      typed: '',
      textual,
      kind: 'frame',
      origin: 'from the title',
      grounds: grounds.map(({ source, text }) => ({ source, text })),
      ghost: true,
    }));
  const text = `${typed.trimEnd()} ${CITE} ${blank('what this work shows')}.`.trimStart();
  const grounds = [{ source: 'Title', text: evidence.paper.title }];
  return drafts.length
    ? drafts
    : [{ text, typed, textual: true, kind: 'stub', origin: 'for you to finish', grounds, ghost: false }];
}
