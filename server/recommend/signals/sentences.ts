import type { Sheet } from '../sheets';
import { findPostings, FULL_WEIGHT, type Postings, rarity } from '../index/postings';
import type { Terms } from '../index/words';
import { closestSentences, MOST_POSTINGS } from './closest-sentences';
import type { Inquiry, Signals } from './signal';
import { topicOf } from './topic';

/**
 * How a term in a paper's citing sentences is weighed: by how many hold it `anywhere`, by how often it stands
 * `beside` the citation, or by the share of them in which it `typically` does.
 */
type Weighing = 'anywhere' | 'beside' | 'typically';

const MOST_TOPIC_POSTINGS = 5000;
const FAINT = 0.03;

/** One term's postings summed by paper. The arrays are reused from term to term. */
const runs = {
  papers: new Int32Array(MOST_POSTINGS),
  counts: new Float32Array(MOST_POSTINGS),
  nearness: new Float32Array(MOST_POSTINGS),
};

function sumByPaper(
  { catalogue, draft: { self } }: Inquiry,
  { documents, weights }: Postings,
  found: Int32Array,
): number {
  const { saidOf, citing, edgesTo } = catalogue.library.data;
  const { papers, counts, nearness } = runs;
  let last = -1;
  for (let i = 0; i < found.length; i++) {
    const document = documents[found[i]];
    if (self !== undefined && citing[edgesTo.items[document]] === self) continue;
    if (last < 0 || papers[last] !== saidOf[document]) {
      papers[++last] = saidOf[document];
      counts[last] = nearness[last] = 0;
    }
    counts[last]++;
    nearness[last] += weights[found[i]] / FULL_WEIGHT;
  }
  return last + 1;
}

function addRuns(
  scores: Float32Array,
  runCount: number,
  worth: number,
  weighing: Weighing,
  starts: Int32Array,
): void {
  const { papers, counts, nearness } = runs;
  for (let i = 0; i < runCount; i++) {
    const paper = papers[i];
    const sentences = starts[paper + 1] - starts[paper];
    if (weighing === 'anywhere')
      scores[paper] += (worth * counts[i]) / (counts[i] + 0.7 + 0.3 * Math.sqrt(sentences));
    else if (weighing === 'beside')
      scores[paper] += (worth * nearness[i]) / (nearness[i] + 0.3 + 0.1 * Math.sqrt(sentences));
    else scores[paper] += worth * Math.sqrt(nearness[i] / (sentences + 1));
  }
}

/** BM25 with each paper's citing sentences as its document, for several queries in one pass over the postings. */
function matchPapers(
  inquiry: Inquiry,
  postings: Postings,
  queries: [Terms, Weighing][],
  mostPostings = MOST_POSTINGS,
): Sheet[] {
  const { catalogue } = inquiry;
  const { size, data } = catalogue.library;
  const sheets = queries.map(() => catalogue.sheets.take());
  for (const term of new Set(queries.flatMap(([terms]) => [...terms.keys()]))) {
    const found = findPostings(postings, term);
    if (found.length === 0 || found.length > mostPostings) continue;
    const runCount = sumByPaper(inquiry, postings, found);
    queries.forEach(([terms, weighing], q) => {
      const worth = 2 * (terms.get(term) ?? 0) * rarity(runCount, size);
      if (worth > FAINT)
        addRuns(sheets[q].subarray(catalogue.bibSize), runCount, worth, weighing, data.edgesTo.starts);
    });
  }
  return sheets.map((sheet) => catalogue.shareWithEntries(sheet));
}

/** The words being written, against the sentences in which others cite each paper. */
export function sentenceSignals(inquiry: Inquiry): Signals {
  const { catalogue, wording } = inquiry;
  const { saidWords, saidPhrases } = catalogue.library.data;
  const [saidNear, saidTypically, saidSentence, saidWide] = matchPapers(inquiry, saidWords, [
    [wording.near, 'beside'],
    [wording.near, 'typically'],
    [wording.sentence, 'anywhere'],
    [wording.previous, 'anywhere'],
  ]);
  const [saidPhrase, saidPhraseTypically] = matchPapers(inquiry, saidPhrases, [
    [wording.phrases, 'beside'],
    [wording.phrases, 'typically'],
  ]);
  const [saidTopic] = catalogue.remember(`sentences ${inquiry.state}`, () =>
    matchPapers(inquiry, saidWords, [[topicOf(inquiry).terms, 'anywhere']], MOST_TOPIC_POSTINGS),
  );
  const closest = closestSentences(inquiry);
  return {
    values: {
      ...closest,
      saidNear,
      saidTypically,
      saidSentence,
      saidWide,
      saidPhrase,
      saidPhraseTypically,
      saidTopic,
    },
    leads: inquiry.place
      ? [saidNear, saidTypically, saidSentence, saidPhrase, closest.besideClosest, saidTopic]
      : [saidTopic],
  };
}
