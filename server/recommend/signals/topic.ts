import { addScaled, normalise } from '../../../model/text/vectors';
import { TABLE_WIDTH } from '../../../model/text/word-table';
import type { Catalogue } from '../catalogue';
import type { Sheet } from '../sheets';
import { meaningOf, restore } from '../index/meaning';
import { isContent, readWords, type Terms } from '../index/words';
import { evenly, type Inquiry } from './signal';

/** What the whole manuscript is about, by its own words and by what it cites. */
export interface Topic {
  terms: Terms;
  stated: Float32Array;
  cited: Float32Array;
  likenesses: Sheet;
}

const TOPIC_TERMS = 32;

export function meanMeaning(catalogue: Catalogue, papers: ReadonlyMap<number, number>): Float32Array {
  const mean = new Float32Array(TABLE_WIDTH);
  papers.forEach((weight, slot) => addScaled(mean, restore(catalogue.profile(slot)), weight));
  return normalise(mean);
}

export function topicOf({ catalogue, draft, cited, state }: Inquiry): Topic {
  return catalogue.remember(`topic ${state}`, () => {
    const { title, abstract = '' } = draft.paper;
    const words = readWords(`${title}. ${title}. ${abstract}`);
    const counts: Terms = new Map();
    for (const { term } of words.filter(isContent)) counts.set(term, (counts.get(term) ?? 0) + 1);
    const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, TOPIC_TERMS);
    const meanings = { stated: meaningOf(words), cited: meanMeaning(catalogue, evenly(cited)) };
    const both = meanings.stated.slice();
    addScaled(both, meanings.cited, 0.6);
    const terms = new Map(commonest.map(([term, count]) => [term, count / (count + 3)]));
    return { terms, ...meanings, likenesses: catalogue.likenesses(normalise(both)) };
  });
}
