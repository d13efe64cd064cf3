import { dot } from '../../../model/text/vectors';
import { rarity } from '../index/postings';
import type { Terms } from '../index/words';
import type { Mention } from '../question';
import { type Wording, wordingOf } from '../wording';
import type { Inquiry, Signal, Signals } from './signal';

const NAMES = [
  'citedTimes',
  'citedJustNow',
  'citedLately',
  'citedOften',
  'citedInSection',
  'citedInSentence',
  'citedAlone',
  'citedTextually',
  'wroteNear',
  'wroteNearInAll',
  'wroteSentence',
  'wrotePhrase',
  'wroteWide',
  'wroteAround',
  'wroteInParagraph',
  'wroteLikeSentence',
  'citedRate',
  'wroteLikeNear',
  'wroteLikeWide',
  'pairedWithNeighbours',
  'nearNeighbours',
  'nearRecent',
] as const;
type Tally = Record<(typeof NAMES)[number], number>;

/** In a long book, the mentions closest to the cursor are compared word by word; the rest are only counted. */
const MOST_COMPARED = 600;

/** Scores earlier wordings against a query; a term is worth less the more of them hold it. */
function overlapWith(
  query: Terms,
  earlier: readonly (Wording | undefined)[],
  termsOf: (wording: Wording) => Terms,
): Float32Array {
  const shared = new Map<number, [mention: number, weight: number][]>();
  earlier.forEach((wording, mention) => {
    if (!wording) return;
    termsOf(wording).forEach((weight, term) => {
      if (query.has(term)) shared.get(term)?.push([mention, weight]) ?? shared.set(term, [[mention, weight]]);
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

function tallyMentions({
  draft: { mentions },
  place,
  wording,
  neighbours,
  recent,
}: Inquiry): Map<number, Tally> {
  const tallies = new Map<number, Tally>();
  if (!place) return tallies;
  const first = Math.max(0, Math.min(place.mentionsBefore + 100, mentions.length) - MOST_COMPARED);
  const earlier = mentions.map(({ passage, slots }, at) =>
    passage && slots.length && at >= first && at < first + MOST_COMPARED ? wordingOf(passage) : undefined,
  );
  const [near, sentence, phrase] = (['near', 'sentence', 'phrases'] as const).map((width) =>
    overlapWith(wording[width], earlier, (other) => other[width]),
  );
  const wide = overlapWith(wording.wide, earlier, (other) => other.near);
  const around = overlapWith(wording.near, earlier, (other) => other.wide);
  const paragraph = overlapWith(wording.wide, earlier, (other) => other.wide);
  const nearNeighbours = nearnessTo(new Map(neighbours.map((slot) => [slot, 1])), mentions);
  const nearRecent = nearnessTo(recent, mentions.slice(0, Math.max(0, place.mentionsBefore - 3)));
  const inSentence = wording.words
    .slice(
      0,
      wording.words.findIndex(({ kind }) => kind === 'cite'),
    )
    .filter(({ kind }) => kind === 'other').length;
  mentions.forEach(({ slots, section, textual }, at) => {
    // Mentions after the cursor count as further away: prose returns to what it has just said.
    const distance =
      at < place.mentionsBefore ? place.mentionsBefore - 1 - at : at - place.mentionsBefore + 1;
    const other = earlier[at];
    const isInSentence = at < place.mentionsBefore && distance < inSentence;
    const greatest: Partial<Tally> = {
      citedJustNow: Math.exp(-distance),
      citedLately: 1 / Math.log2(2 + distance),
      citedInSection: Number(section === place.section),
      citedInSentence: Number(isInSentence),
      citedAlone: 1 / slots.length,
      citedTextually: Number(textual),
      wroteNear: near[at],
      wroteSentence: sentence[at],
      wrotePhrase: phrase[at],
      wroteWide: wide[at],
      wroteAround: around[at],
      wroteInParagraph: paragraph[at] / 2,
      citedRate: Math.exp(-distance / 8),
      wroteLikeSentence: other ? dot(other.sentenceMeaning, wording.sentenceMeaning) : 0,
      wroteLikeNear: other ? dot(other.nearMeaning, wording.nearMeaning) : 0,
      wroteLikeWide: other ? dot(other.wideMeaning, wording.wideMeaning) : 0,
    };
    for (const slot of slots) {
      const tally = tallies.get(slot) ?? (Object.fromEntries(NAMES.map((name) => [name, 0])) as Tally);
      tallies.set(slot, tally);
      for (const name in greatest)
        tally[name as keyof Tally] = Math.max(tally[name as keyof Tally], greatest[name as keyof Tally]!);
      tally.citedTimes++;
      tally.citedOften += Math.exp(-distance / 15);
      tally.wroteNearInAll += near[at];
      tally.pairedWithNeighbours +=
        neighbours.filter((neighbour) => slots.includes(neighbour)).length / (neighbours.length || 1);
      tally.nearNeighbours += nearNeighbours[at];
      tally.nearRecent += nearRecent[at] ?? 0;
    }
  });
  return tallies;
}

/** What the manuscript itself teaches: where each paper was cited, with which others and in which words. */
export function manuscriptSignals(inquiry: Inquiry): Signals {
  const tallies = tallyMentions(inquiry);
  const values: Record<string, Signal> = { citedBefore: (slot) => Number(tallies.has(slot)) };
  for (const name of NAMES) values[name] = (slot) => Math.log1p(tallies.get(slot)?.[name] ?? 0);
  const lead = (name: keyof Tally): Float32Array => {
    const sheet = new Float32Array(inquiry.catalogue.bibSize);
    tallies.forEach((tally, slot) => (sheet[slot] = tally[name]));
    return sheet;
  };
  return {
    values,
    leads: (['citedOften', 'wroteNear', 'wroteLikeWide', 'nearNeighbours'] as const).map(lead),
  };
}
