import { type Example, fitPerceptron, type FitOptions } from '../../model/ranker/fit';
import { Perceptron } from '../../model/ranker/perceptron';
import type { PaperCodes } from '../recommend/paper-codes';
import type { Measured } from '../recommend/measure';
import { rankFirst } from '../recommend/ranking';
import { NETWORK_INPUTS, SHORTLIST, shortlistOf } from '../recommend/shortlist';

/** The second ranker also serves before the networks have loaded, and with either turned off. */
const DROPOUTS = [
  { inputs: Object.values(NETWORK_INPUTS).flat(), chance: 0.15 },
  ...Object.values(NETWORK_INPUTS).map((inputs) => ({ inputs, chance: 0.05 })),
];

/** Undefined when no answer reaches the shortlist, which spares the networks' work. */
export function secondExample(
  measured: Measured,
  answers: readonly number[],
  first: Perceptron,
  codes: PaperCodes,
): Example | undefined {
  const ranked = rankFirst(measured, first);
  const found = ranked
    .slice(0, SHORTLIST)
    .flatMap(({ slot }, position) => (answers.includes(slot) ? [position] : []));
  return found.length && ranked.length > 1
    ? { ...shortlistOf({ ...measured, ranked }, codes), answers: found }
    : undefined;
}

export async function fitSecond(
  start: Perceptron,
  examples: readonly Example[],
  options: FitOptions,
): Promise<Perceptron> {
  return new Perceptron(await fitPerceptron(start.weights, examples, { ...options, dropouts: DROPOUTS }));
}
