import type { Paper } from '../paper';
import type { Passage } from '../project/manuscript';
import type { Catalogue } from './catalogue';

/** One citation of the manuscript. A source may know only its papers, or only its sentence. */
export interface Mention {
  slots: readonly number[];
  passage?: Passage;
  textual: boolean;
  section: number;
}

/** A manuscript as the ranking sees it, whether it comes from the editor, a query file or the library. */
export interface Draft {
  catalogue: Catalogue;
  paper: Paper;
  /** In reading order. */
  mentions: readonly Mention[];
  /** Its own number in the library, whose stale copy of its citations must not pass for other people's. */
  self?: number;
}

/** A spot that wants a citation. */
export interface Place {
  passage: Passage;
  textual: boolean;
  section: number;
  mentionsBefore: number;
  /** The papers in its cite command already. */
  neighbours: readonly number[];
}

/** Without a place, the question is what the whole manuscript has missed. */
export interface Question {
  draft: Draft;
  place?: Place;
}

export function citedSlots({ mentions }: Draft): number[] {
  const cited = new Set<number>();
  for (const { slots } of mentions) for (const slot of slots) cited.add(slot);
  return [...cited];
}

/** The papers cited last before a place, latest first, each with a weight that fades. */
export function recentSlots({ draft, place }: Question): Map<number, number> {
  const recent = new Map<number, number>();
  for (
    let at = (place?.mentionsBefore ?? 0) - 1, weight = 1;
    at >= 0 && weight > 0.15 && recent.size < 12;
    at--
  ) {
    const { slots } = draft.mentions[at];
    for (const slot of slots) if (!recent.has(slot)) recent.set(slot, weight / Math.sqrt(slots.length));
    if (slots.length) weight *= 0.7;
  }
  return recent;
}
