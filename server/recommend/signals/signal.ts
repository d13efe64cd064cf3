import type { Catalogue } from '../catalogue';
import type { Sheet } from '../sheets';
import type { Question } from '../question';
import type { Wording } from '../wording';

/** One clue about each paper, of about unit size and zero where there is no evidence. */
export type Signal = Sheet | ((slot: number) => number);

export interface Signals {
  values: Record<string, Signal>;
  /** The sheets whose best papers are worth ranking. */
  leads: Sheet[];
}

/** A question with what several signals derive from it. */
export interface Inquiry extends Question {
  catalogue: Catalogue;
  wording: Wording;
  cited: readonly number[];
  recent: ReadonlyMap<number, number>;
  neighbours: readonly number[];
  /** Changes when the manuscript's subject or references do; a key for `Catalogue.remember`. */
  state: string;
}

export function evenly(slots: readonly number[]): Map<number, number> {
  return new Map(slots.map((slot) => [slot, 1]));
}
