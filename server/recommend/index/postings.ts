import { mean } from '../../../model/text/vectors';
import { groupItems } from './groups';
import { GrowingArray } from './growing-array';
import type { Terms } from './words';

/**
 * An inverted index without a dictionary. A term's low bits choose a bucket, and its high bits, kept with each
 * posting, tell it from the bucket's other terms. A term's postings come in the order of their documents.
 */
export interface Postings {
  starts: Int32Array;
  checks: Int16Array;
  documents: Int32Array;
  weights: Uint8Array;
  /** Each document's sum of weights, over the mean of those that have any. */
  lengths: Float32Array;
}

export const FULL_WEIGHT = 255;
const FEWEST_BUCKETS = 2 ** 16;
const LENGTH_DAMPING = 0.4;

export class PostingsBuilder {
  private readonly terms = new GrowingArray(Int32Array);
  private readonly documents = new GrowingArray(Int32Array);
  private readonly weights = new GrowingArray(Uint8Array);
  private readonly lengths: number[] = [];

  /** Adds the next document. Weights lie between 0 and 1. */
  add(terms: Terms): void {
    let length = 0;
    terms.forEach((weight, term) => {
      this.terms.push(term);
      this.documents.push(this.lengths.length);
      this.weights.push(Math.round(FULL_WEIGHT * weight));
      length += weight;
    });
    this.lengths.push(length);
  }

  finish(): Postings {
    const count = this.terms.length;
    const terms = this.terms.values;
    const buckets = count === 0 ? 1 : Math.max(FEWEST_BUCKETS, 2 ** Math.ceil(Math.log2(count / 16)));
    const { starts, items } = groupItems(count, buckets, (i) => terms[i] & (buckets - 1));
    const [checks, weights] = [new Int16Array(count), new Uint8Array(count)];
    for (let i = 0; i < count; i++) {
      checks[i] = terms[items[i]] >> 16;
      weights[i] = this.weights.values[items[i]];
      items[i] = this.documents.values[items[i]];
    }
    const filled = this.lengths.filter((length) => length > 0);
    const usual = mean(filled) || 1;
    return {
      starts,
      checks,
      documents: items,
      weights,
      lengths: new Float32Array(this.lengths).map((length) => length / usual),
    };
  }
}

let scratch = new Int32Array(1024);

/** Where a term stands in `documents` and `weights`. Valid until the next call. */
export function findPostings({ starts, checks }: Postings, term: number): Int32Array {
  const bucket = term & (starts.length - 2);
  const [start, end, check] = [starts[bucket], starts[bucket + 1], term >> 16];
  if (scratch.length < end - start) scratch = new Int32Array(2 * (end - start));
  let count = 0;
  for (let i = start; i < end; i++) if (checks[i] === check) scratch[count++] = i;
  return scratch.subarray(0, count);
}

/** Inverse document frequency, scaled so that a unique term is worth about 1 in a collection of any size. */
export function rarity(holders: number, total: number): number {
  return Math.log(1 + (total - holders + 0.5) / (holders + 0.5)) / Math.log(2 + total);
}

/** Adds each document's BM25 for the query to `scores`; a term counts once, at its stored weight. */
export function addMatches(postings: Postings, query: Terms, scores: Float32Array): void {
  const { documents, weights, lengths } = postings;
  if (documents.length === 0) return;
  query.forEach((queryWeight, term) => {
    const found = findPostings(postings, term);
    const worth = (queryWeight * rarity(found.length, lengths.length)) / FULL_WEIGHT;
    for (let i = 0; i < found.length; i++) {
      const document = documents[found[i]];
      scores[document] += (worth * weights[found[i]]) / (1 + LENGTH_DAMPING * (lengths[document] - 1));
    }
  });
}
