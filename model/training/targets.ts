// The sentences that the decoder learns to write. Most citing sentences are about the citing paper, and a decoder
// trained on all of them learns to say things that it cannot know.
import { keyOf, RESERVED, wordsOf } from '../autocite/lexicon';
import { CITE } from '../text/markers';
import type { CitationGraph } from './citation-graph';
import type { Random } from './random';

const WORDS = { fewest: 7, most: 34, published: 50 };
const LEXICON_SAMPLE_PER_WORD = 12;
const TRIES_PER_SENTENCE = 20;
/** A word of one paper alone is copied, not learnt. */
const FEWEST_USES = 3;

const ASIDE = /\s*\((?![^()]*\[CITE\])[^()]*\)/g;
const BRACKET =
  /\([^()]*\[CITE\][^()]*\)|(?:\[OTHER\][\s,;]*(?:and )?)*\[CITE\](?:[\s,;]*(?:and )?\[OTHER\])*/;
const OPENER =
  /^(?:however|for (?:example|instance)|in (?:addition|contrast|particular)|similarly|finally|also|moreover|furthermore|indeed|thus),\s*/i;
const UNFIT = /\[(?:MATH|OTHER)\]|[()=<>;%]|\b(?:fig|figure|table|section|equation|above|below)\b/i;
const FIRST_PERSON = /\b(?:we|our|us)\b/i;

/** The words of a sentence with one citation and no asides, if it is a whole sentence of plain prose. */
export function plainTarget(sentence: string): string[] | undefined {
  const text = sentence
    .replace(ASIDE, '')
    .replace(BRACKET, CITE)
    .replace(OPENER, '')
    .replace(/ ?\[OTHER\](?=[,.]| \[OTHER\])/g, '');
  if (UNFIT.test(text) || !text.endsWith('.')) return undefined;
  const words = wordsOf(text);
  const isOneSentence = words.indexOf('.') === words.length - 1 && words.includes(CITE);
  return isOneSentence && words.length >= WORDS.fewest && words.length <= WORDS.most ? words : undefined;
}

export const wholeTarget = (sentence: string): string[] => wordsOf(sentence).slice(0, WORDS.published);

const contentKeys = (words: readonly string[]): string[] =>
  words.filter(({ length }) => length > 3).map((word) => keyOf(word).slice(0, 6));

/** In (0, 1]: highest for a sentence that says what the paper did, in words that its title bears out. */
export function worth(words: readonly string[], title: string): number {
  const inTitle = new Set(contentKeys(wordsOf(title)));
  const shared = new Set(contentKeys(words).filter((key) => inTitle.has(key))).size;
  const isNarrative = words.indexOf(CITE) < 3 && /^\p{Ll}/u.test(words[words.indexOf(CITE) + 1]);
  const support = [0.1, 0.25, 0.6, 1][Math.min(3, shared)];
  return isNarrative ? Math.sqrt(support) : support * (FIRST_PERSON.test(words.join(' ')) ? 0.2 : 0.4);
}

export class Targets {
  /** Each edge's worth, once it has been looked at. */
  private readonly worths: Float32Array;

  /** `plain` sentences are cleaned and chosen by their worth; `all` are taken as they are. */
  constructor(
    private readonly graph: CitationGraph,
    private readonly which: 'plain' | 'all',
    private readonly random: Random,
  ) {
    this.worths = new Float32Array(graph.corpus.citing.length).fill(NaN);
  }

  /** The words to learn from an edge. A draft has none: its wording must not surface in another project. */
  of(edge: number): string[] | undefined {
    const { corpus } = this.graph;
    const sentence = corpus.isDraft(corpus.citing[edge]) ? '' : this.graph.sentence(edge);
    return sentence ? (this.which === 'plain' ? plainTarget : wholeTarget)(sentence) : undefined;
  }

  private worthOf(edge: number): number {
    const { graph, worths } = this;
    if (Number.isNaN(worths[edge])) {
      const words = this.of(edge);
      worths[edge] = !words
        ? 0
        : this.which === 'all'
          ? 1
          : worth(words, graph.paper(graph.corpus.cited[edge]).title);
    }
    return worths[edge];
  }

  /** Up to `count` edges with their words. Fewer where good ones are rare, lest those be learnt by heart. */
  draw(count: number): Map<number, string[]> {
    const { graph, random } = this;
    const drawn = new Map<number, string[]>();
    for (let tries = count * TRIES_PER_SENTENCE; tries > 0 && drawn.size < count; tries--) {
      const edge = graph.edges[random.below(graph.edges.length)];
      if (random.chance(this.worthOf(edge))) drawn.set(edge, this.of(edge)!);
    }
    return drawn;
  }

  /** The commonest words, in their commonest spelling. Known words fill the rest, and keep theirs. */
  lexicon(known: readonly string[], size: number): string[] {
    const spellings = new Map<string, number>();
    // Without a sentence's first word, whose capital says nothing.
    for (const edge of this.random.sample(this.graph.edges, LEXICON_SAMPLE_PER_WORD * size))
      for (const word of this.of(edge)?.slice(1) ?? []) spellings.set(word, (spellings.get(word) ?? 0) + 1);
    const entries = new Map<string, { word: string; uses: number }>();
    // A known word is credited with the uses that its rank suggests, so that a small library displaces few.
    known.forEach((word, rank) =>
      entries.set(keyOf(word), { word, uses: (FEWEST_USES * size) / (rank + 1) }),
    );
    for (const [word, uses] of [...spellings].sort((a, b) => b[1] - a[1])) {
      const entry = entries.get(keyOf(word)) ?? { word, uses: 0 };
      entries.set(keyOf(word), { ...entry, uses: entry.uses + uses });
    }
    const common = [...entries.values()].filter(
      ({ word, uses }) => uses >= FEWEST_USES && !RESERVED.includes(word),
    );
    return [...RESERVED, ...common.sort((a, b) => b.uses - a.uses).map(({ word }) => word)].slice(0, size);
  }
}
