import { LRUCache } from 'lru-cache';
import { CITE } from '../../model/text/markers';
import { addScaled, normalise } from '../../model/text/vectors';
import type { Passage } from '../project/manuscript';
import { meaningOf } from './index/meaning';
import { nearnessToCite } from './index/nearness';
import {
  isContent,
  phrasesOf,
  raise,
  readWords,
  salientTerms,
  termsOf,
  type Terms,
  type Word,
} from './index/words';

/** A passage read at three widths: the words beside the citation, its sentence, and what leads up to it. */
export interface Wording {
  text: string;
  words: Word[];
  nearness: Float32Array;
  /** The sentence before and the paragraph, fading with distance, and the heading. */
  lead: { words: Word[]; weights: number[] };
  near: Terms;
  sentence: Terms;
  wide: Terms;
  /** The latest words of the lead alone. */
  previous: Terms;
  phrases: Terms;
  heading: Terms;
  nearMeaning: Float32Array;
  sentenceMeaning: Float32Array;
  wideMeaning: Float32Array;
}

export const NO_PASSAGE: Passage = { before: '', after: '', previous: '', paragraph: '', heading: '' };
const LEAD_CHARACTERS = 600;
const LEAD_REACH = 25;
const HEADING_WEIGHT = 0.6;
/** A table or a list without full stops can pass for one endless sentence. */
const SENTENCE_CHARACTERS = 500;
/** A wording takes some 20 kB, and a book has thousands of citations. */
const cache = new LRUCache<Passage, Wording>({ max: 1200 });

function readLead({ paragraph, previous, heading }: Passage): Wording['lead'] {
  const words = readWords((paragraph.includes(previous) ? paragraph : previous).slice(-LEAD_CHARACTERS));
  let distance = words.filter(isContent).length;
  const weights = words.map((word) => Math.exp(-(isContent(word) ? --distance : distance) / LEAD_REACH));
  const headingWords = readWords(heading);
  return {
    words: [...words, ...headingWords],
    weights: [...weights, ...headingWords.map(() => HEADING_WEIGHT)],
  };
}

/** The passage's sentence, with CITE at its place. */
export function sentenceOf(passage: Passage): string {
  return `${passage.before.slice(-SENTENCE_CHARACTERS).trimEnd()} ${CITE} ${passage.after.slice(0, SENTENCE_CHARACTERS).trimStart()}`.trim();
}

function read(passage: Passage): Wording {
  const text = sentenceOf(passage);
  const words = readWords(text);
  const nearness = nearnessToCite(words);
  const evenly = nearness.map((near) => 0.4 + 0.6 * near ** 0.3);
  const lead = readLead(passage);
  const sentence = salientTerms(words, evenly);
  const wide = salientTerms(lead.words, lead.weights);
  const previous = new Map([...wide].filter(([, weight]) => weight > 0.4));
  sentence.forEach((weight, term) => raise(wide, term, weight));
  const sentenceMeaning = meaningOf(words, evenly);
  const wideMeaning = meaningOf(lead.words, lead.weights);
  addScaled(wideMeaning, sentenceMeaning, 0.5);
  const near = salientTerms(words, nearness);
  const phrases = phrasesOf(words, nearness.map(Math.sqrt));
  return {
    text,
    words,
    nearness,
    lead,
    near,
    sentence,
    wide,
    previous,
    phrases,
    heading: termsOf(readWords(passage.heading)),
    nearMeaning: meaningOf(words, nearness),
    sentenceMeaning,
    wideMeaning: normalise(wideMeaning),
  };
}

export function wordsBeforeCite({ words }: Wording): Word[] {
  return words.slice(
    0,
    words.findIndex(({ kind }) => kind === 'cite'),
  );
}

export function wordingOf(passage: Passage): Wording {
  let wording = cache.get(passage);
  if (!wording) cache.set(passage, (wording = read(passage)));
  return wording;
}

/** The passage of a sentence that holds one CITE, or that is to have one at its end. */
export function passageOf(sentence: string, previous = ''): Passage {
  const [before, after = ''] = sentence.split(CITE);
  return { ...NO_PASSAGE, before, after, previous };
}
