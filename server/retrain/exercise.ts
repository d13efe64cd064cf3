import { hash } from '../../model/text/hash';
import type { Scope } from '../recommend/measure';
import { citedSlots, type Draft, type Question } from '../recommend/question';

/** A question whose answer is known. */
export interface Exercise {
  kind: 'library' | 'bib' | 'missed' | 'manuscript';
  question: Question;
  scope: Scope;
  answers: readonly number[];
}

/** Hundreds of exercises have a .bib of their own, and each would hold on to sheets the size of the library. */
export function putAway({ kind, question }: Exercise): void {
  if (kind === 'bib') question.draft.catalogue.forget();
}

/** A number from 0 to 1 that depends on its arguments alone, so that two models sit the same exam. */
export function draw(...seed: (string | number)[]): number {
  return (Math.imul(hash(`${seed.join(' ')} .`), 0x9e3779b1) >>> 0) / 2 ** 32;
}

export const MISSED_SHARE = 0.2;

/** A manuscript with a share of its references taken out, along with the sentences that cite those alone. */
export function missedExercise(draft: Draft, seed: number): Exercise {
  const answers = citedSlots(draft).filter((slot) => draw(seed, slot) < MISSED_SHARE);
  const mentions = draft.mentions
    .map((mention) => ({ ...mention, slots: mention.slots.filter((slot) => !answers.includes(slot)) }))
    .filter(({ slots }) => slots.length);
  const rest = { ...draft, mentions };
  const cited = new Set(citedSlots(rest));
  return {
    kind: 'missed',
    question: { draft: rest },
    scope: { accepts: (slot) => !cited.has(slot) },
    answers,
  };
}

/** One from each source in turn, so that any first few exercises cover many papers. */
export function* inTurns<T>(sources: Iterable<T>[]): Iterable<T> {
  for (let active = sources.map((source) => source[Symbol.iterator]()); active.length;) {
    const going: typeof active = [];
    for (const source of active) {
      const { done, value } = source.next();
      if (done) continue;
      going.push(source);
      yield value;
    }
    active = going;
  }
}
