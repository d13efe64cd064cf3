// The one path from a paper's evidence to drafts: word it in many ways, rank them, gate them, keep different ones.
import { agreementWith } from './agreement';
import { BLANK, queryOf, type Draft, type DraftRequest } from './draft';
import { capitalise } from './english/casing';
import { gateOf } from './gate';
import { overlap, specificTerms } from './wording/short-phrases';
import { ADDITIONS, type Addition } from './wording/additions';
import { termsIn } from './wording/dossier';
import { framesOf, type Frame } from './wording/frames';
import { materialOf, type Material } from './wording/material';
import { reuseOf } from './wording/reuse';
import { clauses, continuations, withIntent } from './wording/steering';
import { stubOf } from './wording/stubs';

export const MOST_DRAFTS = 3;
/** The worth of each in a draft's score, beside its expected agreement with the author's own sentence. */
const WEIGHTS = {
  doubt: 0.05,
  /** For each term that the title lacks: a sentence that only rewords the title tells its reader little. */
  news: 0.006,
  likelihood: 0.01,
  sameOpening: 0.03,
};
/** The decoder reads this many of the best. */
const SHORTLIST = 8;
/** So many of the best sentences are tried with each further fact. */
const BEAM = 16;
/** What one term counts, at least and by the share of citers who use it, and the most for a sentence. */
const NEWS = { least: 0.7, byShare: 6, unseenCiters: 5, most: 8 };
const GHOST_DOUBT = 0.3;

interface Ranked extends Frame {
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
  return `${kind === 'frame' ? '' : `with the ${kind}, `}from ${new Intl.ListFormat('en').format(sources)}`;
}

export function draftOf(
  frame: Frame,
  kind: Draft['kind'],
  { evidence, typed = '', form }: DraftRequest,
): Draft {
  const stop = form === 'clause' || /(?:\.|\?”)$/.test(frame.text) ? '' : '.';
  const text = (typed.trim() ? typed + frame.text : capitalise(frame.text)) + stop;
  return {
    text,
    typed: typed.trim() && typed,
    textual: frame.textual,
    kind,
    origin: originOf(kind, frame),
    grounds: [...new Set(frame.grounds)].map(({ source, text }) => ({ source, text })),
    ghost: frame.doubt < GHOST_DOUBT && !evidence.paper.retracted && !typed.trim() && text.search(BLANK) < 0,
  };
}

/** Counts the terms of a sentence that the evidence has and the title lacks. One that many citers use counts for more. */
function newsIn({ contributions, details, fields, dossier }: Material): (text: string) => number {
  const facts = [...contributions, ...details, ...fields].map(({ text }) => text);
  const stated = termsIn([...facts, ...contributions.map(({ name }) => name)].join(' '));
  const { title, citing } = dossier;
  const worthOf = (term: number): number => {
    const share = citing.filter(({ terms }) => terms.has(term)).length / (citing.length + NEWS.unseenCiters);
    return title.terms.has(term) ? 0 : NEWS.least + NEWS.byShare * share;
  };
  const worth = new Map([...stated].map((term) => [term, worthOf(term)]));
  return (text) =>
    Math.min(
      NEWS.most,
      specificTerms(text).reduce((sum, term) => sum + (worth.get(term) ?? 0), 0),
    );
}

function candidatesOf(request: DraftRequest, material: Material): Ranked[] {
  const { before = '', intent = 'background', form, typed = '' } = request;
  const agreement = agreementWith(material.dossier, request);
  const hasAuthors = material.dossier.paper.authors.length > 0;
  const news = newsIn(material);
  const rank = (frames: readonly Frame[]): Ranked[] =>
    frames
      .filter(({ textual }) => hasAuthors || !textual)
      .map((frame) => {
        const repeats = openingOf(frame.text) === openingOf(before) ? WEIGHTS.sameOpening : 0;
        return {
          ...frame,
          score:
            agreement(frame.text) + WEIGHTS.news * news(frame.text) - WEIGHTS.doubt * frame.doubt - repeats,
        };
      })
      .sort(byScore);
  const grown = (frames: Ranked[], add: Addition): Ranked[] =>
    [...frames, ...rank(frames.slice(0, BEAM).flatMap((frame) => add(frame, material)))].sort(byScore);
  const whole =
    intent !== 'background'
      ? rank(withIntent(intent, material))
      : form === 'clause'
        ? rank(clauses(material))
        : ADDITIONS.reduce(grown, rank(framesOf(material)));
  return typed.trim() ? rank(continuations(typed, whole, material)) : whole;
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
  return dossier.all.length === 1 && contributions.every(({ rough }) => rough);
}

/** One to three different drafts, best first. */
export function draftSentences(request: DraftRequest): Draft[] {
  const { evidence, typed = '', networks } = request;
  const material = materialOf(request);
  const gate = gateOf(material.dossier);
  const drafted = (frame: Frame): Draft => draftOf(frame, frame.decoded ? 'decoder' : 'frame', request);
  const passed: Ranked[] = [];
  for (const candidate of candidatesOf(request, material)) {
    if (passed.length < 3 * SHORTLIST && !gate(drafted(candidate).text, typed.trim() && typed))
      passed.push(candidate);
  }
  const shortlist = passed.splice(0, SHORTLIST);
  if (networks && shortlist.length > 1) {
    const likelihoods = networks.likelihood(
      queryOf(request),
      shortlist.map((candidate) => drafted(candidate).text.replace(BLANK, '')),
    );
    shortlist.forEach((candidate, i) => (candidate.score += WEIGHTS.likelihood * likelihoods[i]));
  }
  const whole = different([...shortlist.sort(byScore), ...passed]).map(drafted);
  const stub = draftOf(stubOf(request, material), 'stub', request);
  const drafts =
    whole.length && !isUnsure(material)
      ? whole
      : [stub, ...whole.map((draft) => ({ ...draft, ghost: false }))];
  const reuse = typed.trim() ? undefined : reuseOf(evidence);
  return reuse ? [...drafts.slice(0, MOST_DRAFTS - 1), reuse] : drafts.slice(0, MOST_DRAFTS);
}
