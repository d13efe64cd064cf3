import type { LibraryIndex } from '../index/library-index';
import { findPostings, FULL_WEIGHT, type Postings, rarity } from '../index/postings';
import type { Terms } from '../index/words';
import { bestSlots } from '../pool';
import type { Sheet } from '../sheets';
import { yearsBehind } from './recency';
import { forEdgesBeside } from './graph';
import type { Inquiry } from './signal';

/** A term in more sentences than this costs much and says little. */
export const MOST_POSTINGS = 12_000;
const CLOSEST = 200;
/** What a shared word is worth when it is far from the citation in either sentence. */
const FAR_WORTH = 0.4;
const PHRASE_WORTH = 0.5;

/** A score for each of a library's sentences, reused from question to question. */
const scratch = new WeakMap<LibraryIndex, Float32Array>();

/** Each citing sentence's overlap with the one being written, and the most that it could be. */
function overlaps({ catalogue: { library }, wording }: Inquiry): { scores: Float32Array; most: number } {
  const { saidWords, saidPhrases, saidOf } = library.data;
  const scores = scratch.get(library)?.fill(0) ?? new Float32Array(saidOf.length);
  scratch.set(library, scores);
  const queries: [Postings, Terms, number, (term: number) => number][] = [
    [saidWords, wording.sentence, 1, (term) => Math.sqrt(wording.near.get(term) ?? 0)],
    [saidPhrases, wording.phrases, PHRASE_WORTH, (term) => wording.phrases.get(term)!],
  ];
  let most = FAR_WORTH;
  for (const [postings, terms, scale, nearnessOf] of queries)
    terms.forEach((weight, term) => {
      const found = findPostings(postings, term);
      const [worth, nearness] = [scale * weight * rarity(found.length, saidOf.length), nearnessOf(term)];
      most += worth * (FAR_WORTH + nearness);
      for (let i = 0; i < found.length && found.length <= MOST_POSTINGS; i++)
        scores[postings.documents[found[i]]] +=
          worth * (FAR_WORTH + nearness * Math.sqrt(postings.weights[found[i]] / FULL_WEIGHT));
    });
  return { scores, most };
}

/** Single citing sentences that resemble the one being written. A paper's pooled sentences would blur them. */
export function closestSentences(inquiry: Inquiry): Record<string, Sheet> {
  const { catalogue, draft } = inquiry;
  const { citing, cited, edgesTo } = catalogue.library.data;
  const { scores, most } = overlaps(inquiry);
  const best = bestSlots(scores, CLOSEST, (document) => citing[edgesTo.items[document]] !== draft.self);
  const sheetOf = (add: (sheet: Sheet, edge: number, score: number, vote: number) => void): Sheet =>
    catalogue.librarySheet((sheet) => {
      for (const document of best)
        add(sheet, edgesTo.items[document], scores[document], (scores[document] / scores[best[0]]) ** 3);
    });
  const behind = yearsBehind(inquiry);
  return {
    closestSaid: sheetOf((sheet, edge, score) => {
      sheet[cited[edge]] = Math.max(sheet[cited[edge]], (6 * score) / most);
    }),
    closestSaidLately: sheetOf((sheet, edge, _, vote) => {
      sheet[cited[edge]] += 4 * vote * 0.5 ** Math.min(4, behind(citing[edge]));
    }),
    besideClosest: sheetOf((sheet, edge, _, vote) =>
      forEdgesBeside(
        catalogue.library,
        edge,
        (other, closeness) => (sheet[cited[other]] += vote * closeness),
      ),
    ),
    // A paper that says the same in its own review of the field is itself about the subject.
    wroteClosest: sheetOf((sheet, edge, _, vote) => (sheet[citing[edge]] += 2 * vote)),
  };
}
