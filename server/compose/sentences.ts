// The one path from a paper's evidence to drafts: word it in many ways, rank them, gate them, keep different ones.
import type { WritingQuery } from '../../model/types';
import { agreementWith } from './agreement';
import { decodedFrames } from './decoded';
import { BLANK, type Draft, type DraftRequest } from './draft';
import { capitalise } from './english/casing';
import { gateOf } from './gate';
import { overlap } from './wording/short-phrases';
import { framesOf, placed, type Frame } from './wording/frames';
import { materialOf, type Material } from './wording/material';
import { reuseOf } from './wording/reuse';
import { clauses, continuations, withIntent } from './wording/steering';
import { stubOf } from './wording/stubs';

export const MOST_DRAFTS = 3;
/** The worth of each in a draft's score, beside its expected agreement with the author's own sentence. */
const WEIGHTS = {
  doubt: 0.05,
  likelihood: 0.01,
  sameOpening: 0.03,
};
/** The decoder reads this many of the best. */
const SHORTLIST = 8;
const GHOST_DOUBT = 0.3;

interface Ranked extends Frame {
  kind: Draft['kind'];
  score: number;
}

const byScore = (a: Ranked, b: Ranked): number => b.score - a.score;
const openingOf = (sentence: string): string =>
  sentence.toLowerCase().replace('[other]', '[cite]').split(' ', 2).join(' ');

function originOf(kind: Draft['kind'], { grounds }: Frame): string {
  if (kind === 'stub') return 'for you to finish';
  const sources = new Set(
    grounds.map(({ source }) =>
      /^Cited/.test(source) ? 'how others cite it' : `the ${source.toLowerCase()}`,
    ),
  );
  return `${kind === 'frame' ? '' : `by the ${kind}, `}from ${new Intl.ListFormat('en').format(sources)}`;
}

export function draftOf(
  frame: Frame,
  kind: Draft['kind'],
  { evidence, typed = '', form }: DraftRequest,
): Draft {
  const stop = form === 'clause' || frame.text.endsWith('.') ? '' : '.';
  const text = (typed.trim() ? typed + frame.text : capitalise(frame.text)) + stop;
  const retracted = evidence.paper.retracted || evidence.known?.retracted;
  return {
    text,
    typed: typed.trim() && typed,
    textual: frame.textual,
    kind,
    origin: originOf(kind, frame),
    grounds: [...new Set(frame.grounds)].map(({ source, text }) => ({ source, text })),
    ghost: frame.doubt < GHOST_DOUBT && !retracted && !typed.trim() && text.search(BLANK) < 0,
  };
}

function candidatesOf(request: DraftRequest, material: Material, query: WritingQuery): Ranked[] {
  const { before = '', intent = 'background', form, typed = '', networks } = request;
  const agreement = agreementWith(material.dossier, request);
  const hasAuthors = material.dossier.paper.authors.length > 0;
  const rank = (frames: readonly Frame[], kind: Draft['kind'] = 'frame'): Ranked[] =>
    frames
      .filter(({ textual }) => hasAuthors || !textual)
      .map((frame) => {
        const repeats = openingOf(frame.text) === openingOf(before) ? WEIGHTS.sameOpening : 0;
        return { ...frame, kind, score: agreement(frame.text) - WEIGHTS.doubt * frame.doubt - repeats };
      })
      .sort(byScore);
  const isPlain = intent === 'background' && form !== 'clause';
  const whole = rank(
    intent !== 'background' ? withIntent(intent, material) : isPlain ? framesOf(material) : clauses(material),
  );
  if (typed.trim()) return rank(continuations(typed, whole, material));
  if (!isPlain) return whole;
  return [
    ...whole,
    ...rank(placed(whole.slice(0, SHORTLIST), material)),
    ...rank(networks ? decodedFrames(networks, query, material) : [], 'decoder'),
  ].sort(byScore);
}

/** The same for sentences that differ in a verb alone. */
const shapeOf = (text: string): string => `${text.split(' ', 1)} ${text.split(' ').length}`;

/** The best; then those that say something else; then other wordings of the same. */
function different(ranked: readonly Ranked[]): Ranked[] {
  const chosen = ranked.slice(0, 1);
  const tests = [
    (one: Ranked, other: Ranked) =>
      Math.min(overlap(one.text, other.text), overlap(other.text, one.text)) < 0.6,
    (one: Ranked, other: Ranked) => shapeOf(one.text) !== shapeOf(other.text),
  ];
  for (const differs of tests) {
    for (const one of ranked)
      if (chosen.every((other) => one.text !== other.text && differs(one, other))) chosen.push(one);
  }
  return chosen;
}

/** A rough title with no other evidence to check it against gives sentences that come second to the stub. */
function isUnsure({ dossier, contributions }: Material): boolean {
  return dossier.all.length === 1 && contributions.some(({ rough }) => rough);
}

/** One to three different drafts, best first. */
export function draftSentences(request: DraftRequest): Draft[] {
  const { evidence, manuscript, before, typed = '', networks } = request;
  const material = materialOf(request);
  const query = { manuscript, paper: evidence.node, names: evidence.names, before };
  const gate = gateOf(material.dossier);
  const textOf = (candidate: Ranked): string => draftOf(candidate, candidate.kind, request).text;
  const passed: Ranked[] = [];
  for (const candidate of candidatesOf(request, material, query)) {
    if (passed.length < 3 * SHORTLIST && !gate(textOf(candidate), typed.trim() && typed))
      passed.push(candidate);
  }
  const shortlist = passed.splice(0, SHORTLIST);
  if (networks && shortlist.length > 1) {
    const likelihoods = networks.likelihood(
      query,
      shortlist.map((candidate) => textOf(candidate).replace(BLANK, '')),
    );
    shortlist.forEach((candidate, i) => (candidate.score += WEIGHTS.likelihood * likelihoods[i]));
  }
  const whole = different([...shortlist.sort(byScore), ...passed]).map((candidate) =>
    draftOf(candidate, candidate.kind, request),
  );
  const stub = draftOf(stubOf(request, material), 'stub', request);
  const drafts =
    whole.length && !isUnsure(material)
      ? whole
      : [stub, ...whole.map((draft) => ({ ...draft, ghost: false }))];
  const reuse = typed.trim() ? undefined : reuseOf(evidence);
  return reuse ? [...drafts.slice(0, MOST_DRAFTS - 1), reuse] : drafts.slice(0, MOST_DRAFTS);
}
