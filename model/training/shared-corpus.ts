// A corpus in memory that threads share, whatever it was read from.
import type { Corpus } from '../types';

interface Texts {
  bytes: SharedArrayBuffer;
  offsets: Uint32Array;
}

/** It can be posted to a worker. */
export interface SharedCorpus extends Pick<Corpus, 'paperCount' | 'citing' | 'cited'> {
  papers: Texts;
  sentences: Texts;
  drafts: Set<number>;
}

function pack(count: number, textOf: (index: number) => string): Texts {
  const texts = Array.from({ length: count }, (_, index) => textOf(index));
  const offsets = new Uint32Array(new SharedArrayBuffer(4 * (count + 1)));
  texts.forEach((text, index) => (offsets[index + 1] = offsets[index] + Buffer.byteLength(text)));
  const bytes = new SharedArrayBuffer(offsets[count]);
  const buffer = Buffer.from(bytes);
  texts.forEach((text, index) => buffer.write(text, offsets[index]));
  return { bytes, offsets };
}

function reader({ bytes, offsets }: Texts): (index: number) => string {
  const buffer = Buffer.from(bytes);
  return (index) => buffer.toString('utf8', offsets[index], offsets[index + 1]);
}

export function shareCorpus(corpus: Corpus): SharedCorpus {
  const { paperCount, citing, cited } = corpus;
  return {
    paperCount,
    citing,
    cited,
    papers: pack(paperCount, (paper) =>
      JSON.stringify(corpus.paper(paper), ['id', 'title', 'authors', 'abstract']),
    ),
    sentences: pack(citing.length, (edge) => corpus.sentence(edge)),
    drafts: new Set([...new Set(citing)].filter((paper) => corpus.isDraft(paper))),
  };
}

export function openCorpus({ papers, sentences, drafts, ...links }: SharedCorpus): Corpus {
  const paperText = reader(papers);
  return {
    ...links,
    paper: (paper) => JSON.parse(paperText(paper)),
    sentence: reader(sentences),
    isDraft: (paper) => drafts.has(paper),
  };
}
