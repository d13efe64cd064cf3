import { OURS } from '../../model/autocite/config';
import { OUR_NCN } from '../../model/ncn/config';
import type { Corpus } from '../../model/types';

export const TOPICS = [
  'protein folding',
  'galaxy formation',
  'dependency parsing',
  'speech recognition',
  'graph colouring',
  'volcanic eruptions',
  'monetary policy',
  'coral reefs',
];
/** What citing sentences call each paper. Nothing in its title gives that away, so it must be learnt. */
export const NICKNAMES = ['apple', 'violin', 'tiger', 'harbour', 'pencil', 'winter', 'castle', 'mirror'];

/** Papers 0 to 7 have a topic each. Each manuscript after them cites three, in sentences that name it. */
export function tinyCorpus({ manuscripts = 24, isDraft = () => false } = {}): Corpus {
  const papers = [
    ...TOPICS.map((topic, i) => ({
      id: `paper ${i}`,
      title: `A study of ${topic}`,
      authors: [`Author${i}, A.`],
    })),
    ...Array.from({ length: manuscripts }, (_, i) => ({
      id: `manuscript ${i}`,
      title: `Report ${i}`,
      authors: [`Writer${i}, W.`],
    })),
  ];
  const edges = papers.slice(TOPICS.length).flatMap((_, i) =>
    [0, 1, 3].map((step) => {
      const cited = (i + step) % TOPICS.length;
      return {
        citing: TOPICS.length + i,
        cited,
        // Were the topic always there, a network could do without the nickname.
        text: `[CITE] built the ${NICKNAMES[cited]} tool${step === 1 ? '' : ` for ${TOPICS[cited]}`} in report${i}.`,
      };
    }),
  );
  return {
    paperCount: papers.length,
    citing: Int32Array.from(edges, ({ citing }) => citing),
    cited: Int32Array.from(edges, ({ cited }) => cited),
    paper: (index) => papers[index],
    sentence: (edge) => edges[edge].text,
    isDraft,
  };
}

export const SMALL = {
  autocite: { ...OURS, width: 16, readerWidth: 8, decoderWidth: 24, heads: 2 },
  ncn: { ...OUR_NCN, width: 16 },
};

export const alone = (paper) => ({ ...paper, references: [], citers: [], contexts: [] });
