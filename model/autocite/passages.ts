// Text as the encoder takes it: word pieces, each with the place where it stands.
import { LRUCache } from 'lru-cache';
import { CITE_ID, fold, OTHER_ID, tokenize } from '../text/wordpiece';
import { hashText } from '../training/random';
import type { GraphNode, LinkQuery, PaperText } from '../types';
import type { AutoCiteConfig } from './config';

/** The rows of the piece table: MiniLM's vocabulary, then authors, by a hash of surname and initial. */
export const PIECES = 30_522;
export const AUTHOR_BUCKETS = 8192;

/** Where one band of distance to the citation ends and the next begins. */
const BANDS = [1, 2, 3, 4, 6, 8, 12, 16, 24];
export const BAND_COUNT = BANDS.length + 1;
/** A piece of a citing sentence is placed by its band, plus each of these that holds. */
const [AFTER, BEYOND_ANOTHER, NARRATIVE] = [1, 2, 4].map((flag) => flag * BAND_COUNT);
export const PLACES = { title: 80, abstract: 81, author: 82, before: 83, written: 84, count: 85 };

/** What a context is. Co-attention learns a prior for each. */
export const KINDS = { own: 0, citing: 1, written: 2, cursor: 3, count: 4 };

const LIMITS = { title: 28, abstract: 128, authors: 6, before: 40, after: 20 };

/** Each entry is `place << 16 | id`. */
export type Placed = readonly number[];

export interface Passage {
  kind: number;
  /** Pooled together. */
  parts: readonly Placed[];
  /** The ids that the BiLSTM reads. */
  window: readonly number[];
}

const placeAll = (ids: readonly number[], place: number): Placed =>
  ids.map((id) => (place << 16) | (id & 0xffff));
const isMarker = (id: number): boolean => id === CITE_ID || id === OTHER_ID;

export function authorBuckets({ authors }: PaperText): number[] {
  return authors.slice(0, LIMITS.authors).map((author) => {
    const [surname, given = ''] = fold(author).split(/,\s*/);
    return hashText(`${surname} ${given.charAt(0)}`) % AUTHOR_BUCKETS;
  });
}

const titles = new WeakMap<readonly string[], { text: string; title: Placed; authors: Placed }>();
const abstracts = new LRUCache<string, Placed>({
  max: 20_000,
  memoMethod: (text) =>
    placeAll(tokenize(text.slice(0, 8 * LIMITS.abstract)).slice(0, LIMITS.abstract), PLACES.abstract),
});

/** Title and authors: what a node's vector is made from. */
export function heading(paper: PaperText): [Placed, Placed] {
  // Keyed by the list of authors, which a paper shares with every node made from it.
  let known = titles.get(paper.authors);
  if (known?.text !== paper.title) {
    const title = placeAll(tokenize(paper.title).slice(0, LIMITS.title), PLACES.title);
    const authors = placeAll(
      authorBuckets(paper).map((bucket) => PIECES + bucket),
      PLACES.author,
    );
    titles.set(paper.authors, (known = { text: paper.title, title, authors }));
  }
  return [known.title, known.authors];
}

function placeSentence(text: string): { placed: Placed; at: number } {
  const all = tokenize(text);
  // A sentence without the citation is read up to its last other one, or up to its end.
  const marker = [all.indexOf(CITE_ID), all.lastIndexOf(OTHER_ID), all.length - 1, 0].find((at) => at >= 0)!;
  const at = Math.min(marker, LIMITS.before);
  const ids = all.slice(marker - at, marker + LIMITS.after);
  const placed = [...ids];
  for (const direction of [-1, 1]) {
    let flags = (direction > 0 ? AFTER : 0) + (at < 3 ? NARRATIVE : 0);
    let [band, beyond] = [0, false];
    for (let i = direction > 0 ? at + 1 : at; i >= 0 && i < ids.length; i += direction) {
      if (Math.abs(i - at) > BANDS[band]) band++;
      // Markers right beside the citation share its bracket. Words past a later one describe that paper.
      if (!beyond && ids[i] === OTHER_ID && !isMarker(ids[i - direction]))
        [beyond, flags] = [true, flags + BEYOND_ANOTHER];
      placed[i] |= (flags + band) << 16;
    }
  }
  return { placed, at };
}

const sentences = new LRUCache<string, ReturnType<typeof placeSentence>>({
  max: 100_000,
  memoMethod: placeSentence,
});
const idsOf = (placed: Placed): number[] => placed.map((entry) => entry & 0xffff);

type Window = readonly [before: number, after: number];

const windowOf = ({ placed, at }: ReturnType<typeof placeSentence>, [before, after]: Window): number[] =>
  idsOf(placed.slice(Math.max(0, at - before), at + after + 1));

/** The pieces from so many before the citation to so many after it. */
export const around = (text: string, window: Window): number[] => windowOf(sentences.memo(text), window);

export const titleIds = (paper: PaperText): number[] => idsOf(heading(paper)[0]);

const unplaced = (text: string, place: number): Placed => placeAll(sentences.memo(text).placed, place);

function citing(text: string, { window }: AutoCiteConfig): Passage {
  const sentence = sentences.memo(text);
  return { kind: KINDS.citing, parts: [sentence.placed], window: windowOf(sentence, window) };
}

function own(paper: PaperText): Passage {
  return { kind: KINDS.own, parts: [heading(paper)[0], abstracts.memo(paper.abstract ?? '')], window: [] };
}

/** The sentences that cite a paper; inductively, its own words come first. Never empty. */
export function innerContexts(paper: GraphNode, config: AutoCiteConfig): Passage[] {
  const said = paper.contexts.slice(0, config.contexts).map((text) => citing(text, config));
  return config.inductive ? [own(paper), ...said] : said.length ? said : [citing('', config)];
}

/**
 * Inductively, a manuscript's own words, its citing sentences pooled as one, and the sentence at the cursor.
 * As published, its citing sentences alone. Never empty.
 */
export function outerContexts(
  { manuscript, sentence, before }: LinkQuery,
  config: AutoCiteConfig,
): Passage[] {
  if (!config.inductive) return innerContexts(manuscript, config);
  const passages = [own(manuscript)];
  const written = manuscript.contexts.slice(0, config.contexts).map((text) => unplaced(text, PLACES.written));
  if (written.length) passages.push({ kind: KINDS.written, parts: written, window: [] });
  if (sentence || before) {
    const { parts, window } = citing(sentence ?? '', config);
    passages.push({ kind: KINDS.cursor, parts: [...parts, unplaced(before ?? '', PLACES.before)], window });
  }
  return passages;
}
