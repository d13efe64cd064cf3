import { dot } from '../../../model/text/vectors';
import { rarity } from '../index/postings';
import type { Terms } from '../index/words';
import type { Mention } from '../question';
import { type Wording, wordingOf, wordsBeforeCite } from '../wording';
import { evenly, type Inquiry, type Signals } from './signal';

type Width = 'near' | 'sentence' | 'phrases' | 'wide';

/** In a long book, the mentions closest to the cursor are compared word by word; the rest are only counted. */
const MOST_COMPARED = 600;

/** Scores earlier wordings against a query; a term is worth less the more of them hold it. */
function overlapWith(query: Terms, earlier: readonly (Wording | undefined)[], width: Width): Float32Array {
  const shared = new Map<number, [mention: number, weight: number][]>();
  earlier.forEach((wording, mention) => {
    if (!wording) return;
    wording[width].forEach((weight, term) => {
      if (query.has(term) && !shared.get(term)?.push([mention, weight]))
        shared.set(term, [[mention, weight]]);
    });
  });
  const scores = new Float32Array(earlier.length);
  shared.forEach((holders, term) => {
    const worth = query.get(term)! * rarity(holders.length, earlier.length + 20);
    for (const [mention, weight] of holders) scores[mention] += worth * weight;
  });
  return scores.map(Math.log1p);
}

/** For each mention, how near it stands to another that cites one of these papers. */
function nearnessTo(papers: ReadonlyMap<number, number>, mentions: readonly Mention[]): Float32Array {
  const nearness = new Float32Array(mentions.length);
  mentions.forEach(({ slots }, at) => {
    const weight = slots.reduce((sum, slot) => sum + (papers.get(slot) ?? 0), 0);
    for (let other = Math.max(0, at - 3); weight && other <= at + 3 && other < mentions.length; other++) {
      nearness[other] += weight / (1 + Math.abs(other - at));
    }
  });
  return nearness;
}

/** What one mention, known by its position, says for the papers that it cites. */
type Clue = (at: number) => number;

/** A paper takes the greatest of some clues over its mentions, and the sum of others. */
function cluesOf({
  draft: { mentions },
  place,
  wording,
  neighbours,
  recent,
}: Inquiry): Record<'greatest' | 'summed', Record<string, Clue>> {
  const before = place?.mentionsBefore ?? 0;
  const first = Math.max(0, Math.min(before + 100, mentions.length) - MOST_COMPARED);
  const earlier = mentions.map(({ passage, slots }, at) =>
    place && passage && slots.length && at >= first && at < first + MOST_COMPARED
      ? wordingOf(passage)
      : undefined,
  );
  const overlap = (ours: Width, theirs: Width): Clue => {
    const scores = overlapWith(wording[ours], earlier, theirs);
    return (at) => scores[at];
  };
  const likeness =
    (width: 'nearMeaning' | 'sentenceMeaning' | 'wideMeaning'): Clue =>
    (at) =>
      earlier[at] ? dot(earlier[at][width], wording[width]) : 0;
  // Mentions after the cursor count as further away: prose returns to what it has just said.
  const distance: Clue = (at) => (at < before ? before - 1 - at : at - before + 1);
  const inSentence = wordsBeforeCite(wording).filter(({ kind }) => kind === 'other').length;
  const [wroteNear, wroteInParagraph] = [overlap('near', 'near'), overlap('wide', 'wide')];
  const nearNeighbours = nearnessTo(evenly(neighbours), mentions);
  const nearRecent = nearnessTo(recent, mentions.slice(0, Math.max(0, before - 3)));
  return {
    greatest: {
      citedJustNow: (at) => Math.exp(-distance(at)),
      citedRate: (at) => Math.exp(-distance(at) / 8),
      citedLately: (at) => 1 / Math.log2(2 + distance(at)),
      citedInSection: (at) => Number(mentions[at].section === place?.section),
      citedInSentence: (at) => Number(at < before && distance(at) < inSentence),
      citedAlone: (at) => 1 / mentions[at].slots.length,
      citedTextually: (at) => Number(mentions[at].textual),
      wroteNear,
      wroteSentence: overlap('sentence', 'sentence'),
      wrotePhrase: overlap('phrases', 'phrases'),
      wroteWide: overlap('wide', 'near'),
      wroteAround: overlap('near', 'wide'),
      wroteInParagraph: (at) => wroteInParagraph(at) / 2,
      wroteLikeNear: likeness('nearMeaning'),
      wroteLikeSentence: likeness('sentenceMeaning'),
      wroteLikeWide: likeness('wideMeaning'),
    },
    summed: {
      citedTimes: () => 1,
      citedOften: (at) => Math.exp(-distance(at) / 15),
      wroteNearInAll: wroteNear,
      pairedWithNeighbours: (at) =>
        neighbours.filter((slot) => mentions[at].slots.includes(slot)).length / (neighbours.length || 1),
      nearNeighbours: (at) => nearNeighbours[at],
      nearRecent: (at) => nearRecent[at] ?? 0,
    },
  };
}

/** What the manuscript itself teaches: where each paper was cited, with which others and in which words. */
export function manuscriptSignals(inquiry: Inquiry): Signals {
  const positions = new Map<number, number[]>();
  (inquiry.place ? inquiry.draft.mentions : []).forEach(({ slots }, at) => {
    for (const slot of slots) if (!positions.get(slot)?.push(at)) positions.set(slot, [at]);
  });
  const { greatest, summed } = cluesOf(inquiry);
  const values: Record<string, (slot: number) => number> = {
    citedBefore: (slot) => Number(positions.has(slot)),
  };
  for (const [name, clue] of Object.entries(greatest)) {
    values[name] = (slot) =>
      Math.log1p(positions.get(slot)?.reduce((best, at) => Math.max(best, clue(at)), 0) ?? 0);
  }
  for (const [name, clue] of Object.entries(summed)) {
    values[name] = (slot) => Math.log1p(positions.get(slot)?.reduce((sum, at) => sum + clue(at), 0) ?? 0);
  }
  const lead = (name: string): Float32Array => {
    const sheet = new Float32Array(inquiry.catalogue.bibSize);
    for (const slot of positions.keys()) if (slot < sheet.length) sheet[slot] = values[name](slot);
    return sheet;
  };
  return { values, leads: ['citedOften', 'wroteNear', 'wroteLikeWide', 'nearNeighbours'].map(lead) };
}
