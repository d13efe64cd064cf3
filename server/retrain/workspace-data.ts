// The author's open manuscripts as training data. One thesis cannot be split by citing paper, so a fifth of its
// sentences are held out instead.
import { withoutTarget } from '../../model/text/markers';
import type { Corpus } from '../../model/types';
import type { Passage } from '../project/manuscript';
import { corpusOf, textOf } from '../recommend/graph-nodes';
import type { LibraryIndex } from '../recommend/index/library-index';
import type { Draft, Mention } from '../recommend/question';
import { sentenceOf } from '../recommend/wording';
import { draw, type Exercise } from './exercise';

const HELD_OUT_SHARE = 0.2;

function isHeldOutSentence(passage: Passage): boolean {
  return draw(withoutTarget(sentenceOf(passage)).replace(/\P{L}/gu, '')) < HELD_OUT_SHARE;
}

function hasSentence(mention: Mention): mention is Mention & { passage: Passage } {
  return mention.passage !== undefined && mention.slots.length > 0;
}

/** Each held-out citation as it stood when it was typed. */
export function* manuscriptExercises(draft: Draft): Iterable<Exercise> {
  for (const [at, mention] of draft.mentions.entries()) {
    if (!hasSentence(mention) || !isHeldOutSentence(mention.passage)) continue;
    const place = {
      ...mention,
      passage: { ...mention.passage, after: '' },
      mentionsBefore: at,
      neighbours: [],
    };
    yield {
      kind: 'manuscript',
      question: { draft: { ...draft, mentions: draft.mentions.slice(0, at) }, place },
      scope: { accepts: () => true },
      answers: mention.slots,
    };
  }
}

/** The library, followed by the manuscripts and those of their references that it lacks. */
export function corpusWith(library: LibraryIndex, drafts: readonly Draft[]): Corpus {
  const base = corpusOf(library);
  const papers: ReturnType<Corpus['paper']>[] = [];
  const manuscripts = new Set<number>();
  const edges: { citing: number; cited: number; sentence: string }[] = [];
  for (const { paper, mentions, catalogue } of drafts) {
    const append = (added: typeof paper): number => library.size + papers.push(textOf(added)) - 1;
    const citing = append(paper);
    manuscripts.add(citing);
    const numbers = new Map<number, number>();
    for (const { slots, passage } of mentions.filter(hasSentence)) {
      for (const slot of isHeldOutSentence(passage) ? [] : slots) {
        if (!numbers.has(slot)) numbers.set(slot, catalogue.numberOf(slot) ?? append(catalogue.paper(slot)));
        edges.push({ citing, cited: numbers.get(slot)!, sentence: sentenceOf(passage) });
      }
    }
  }
  return {
    paperCount: library.size + papers.length,
    citing: Int32Array.from([...base.citing, ...edges.map(({ citing }) => citing)]),
    cited: Int32Array.from([...base.cited, ...edges.map(({ cited }) => cited)]),
    paper: (number) => papers[number - library.size] ?? base.paper(number),
    sentence: (edge) => edges[edge - base.cited.length]?.sentence ?? base.sentence(edge),
    isDraft: (number) => manuscripts.has(number) || base.isDraft(number),
  };
}
