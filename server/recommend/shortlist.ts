// What the second ranker reads of the first's best papers.
import type { List } from '../../model/ranker/perceptron';
import { mean } from '../../model/text/vectors';
import { RESEMBLANCES } from '../../model/types';
import { citingNode } from './graph-nodes';
import type { PaperCodes } from './paper-codes';
import type { Ranking } from './ranking';

export const SHORTLIST = 32;

/** One or two of each kind. With all of them, the few thousand examples of a retraining would teach it noise. */
const SIGNALS = [
  ...['citers', 'uncited', 'hasAbstract', 'age', 'inBib', 'citedBefore'],
  ...['closestSaid', 'saidNear', 'titleSentence', 'likePassage', 'likeTopic', 'citedTogether', 'favourite'],
];
export const NETWORK_INPUTS = {
  autocite: ['autocite', ...RESEMBLANCES, 'hasAutocite'],
  ncn: ['ncn', 'hasNcn'],
};
export const SECOND_INPUTS = [...SIGNALS, 'firstChance', ...Object.values(NETWORK_INPUTS).flat()];
/** Brings a cosine's spread over a shortlist near one. */
const COSINE_GAIN = 8;

/** Only how the papers differ says anything: a network's scores rise and fall with the question. */
function centred(scores: Float32Array, gain = 1): Float32Array {
  const middle = mean(scores);
  return scores.map((score) => gain * (score - middle));
}

/** One row of SECOND_INPUTS a paper. The second ranker's scores are added to `offsets`. */
export function shortlistOf(
  { inquiry, inputs, rows, flags, ranked }: Ranking,
  codes?: PaperCodes,
  without?: ReadonlySet<string>,
): List & { offsets: Float32Array } {
  const shortlist = ranked.slice(0, SHORTLIST);
  const { place, wording, catalogue } = inquiry;
  const { autocite, parts, ncn } =
    codes?.networks.score(
      { manuscript: citingNode(inquiry), sentence: place && wording.text, before: place?.passage.previous },
      codes.of(
        catalogue,
        shortlist.map(({ slot }) => slot),
      ),
    ) ?? {};
  const offsets = Float32Array.from(shortlist, ({ chance }) => Math.log(chance + 1e-12));
  const present = offsets.map(() => 1);
  const columns: Record<string, ArrayLike<number>> = { firstChance: offsets.map((offset) => offset / 4) };
  for (const name of SIGNALS) {
    const column = inputs.indexOf(name);
    columns[name] = shortlist.map(({ row }) => rows[row * inputs.length + column]);
  }
  if (autocite && parts && !without?.has('autocite')) {
    Object.assign(columns, { autocite: centred(autocite), hasAutocite: present });
    for (const name of RESEMBLANCES) columns[name] = centred(parts[name], COSINE_GAIN);
  }
  if (ncn && !without?.has('ncn')) Object.assign(columns, { ncn: centred(ncn), hasNcn: present });
  const table = shortlist.flatMap((_, i) => SECOND_INPUTS.map((name) => columns[name]?.[i] ?? 0));
  return { rows: new Float32Array(table), flags, offsets };
}
