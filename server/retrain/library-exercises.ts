// A held-out paper of the library, written again: with and without a .bib, while typing and in revision.
import { CITE, OTHER, withoutTarget } from '../../model/text/markers';
import type { LibraryCitation } from '../library/records';
import { surname } from '../paper';
import { Catalogue } from '../recommend/catalogue';
import type { LibraryIndex } from '../recommend/index/library-index';
import { questionOf } from '../recommend/queries';
import type { Mention } from '../recommend/question';
import { passageOf } from '../recommend/wording';
import { draw, type Exercise, inTurns, MISSED_SHARE, missedExercise } from './exercise';

/** Many sentences open their paragraph. */
const SHARE_AFTER_A_SENTENCE = 0.7;
const REFERENCES_IN_BIB = 0.85;
const BIB_EXERCISES = 4;

const sentenceOf = ({ text }: LibraryCitation): string => withoutTarget(text);
const leadOf = ({ text }: LibraryCitation): string => text.split(CITE)[0].replace(/(\[OTHER\]\s*)+$/, '');
const distinct = <T>(items: T[]): T[] => [...new Set(items)];
const inDrawnOrder = (count: number, seed: number): number[] =>
  [...Array(count).keys()].sort((a, b) => draw(seed, a) - draw(seed, b));

/**
 * Whether a held-out citation may be asked for. A paper that only held-out papers link to looks like one added a
 * minute ago, but would be the answer suspiciously often. So many of those are asked for that such a paper is as
 * likely as the library's average one, which is all that is known of it.
 */
function askingRule(library: LibraryIndex, hidden: readonly LibraryCitation[][]): (paper: number) => boolean {
  const isUnlinked = (paper: number): boolean =>
    library.citers(paper).length + library.references(paper).length === 0;
  const answers = hidden.flatMap((citations) => distinct(citations.map(({ cited }) => cited)));
  const odds = (papers: number[]): number => {
    const unlinked = papers.filter(isUnlinked).length;
    return unlinked / (papers.length - unlinked);
  };
  const share = odds([...Array(library.size).keys()]) / odds(answers);
  // In a small library the odds may be of zero to zero.
  return (paper) => !isUnlinked(paper) || !(draw(paper) >= share);
}

function* withoutBib(
  catalogue: Catalogue,
  all: LibraryCitation[],
  isAsked: (paper: number) => boolean,
): Iterable<Exercise> {
  const { library } = catalogue;
  const self = all[0].citing;
  const citations = all.filter(({ cited }) => isAsked(cited));
  const outline = (known: LibraryCitation[]): Parameters<typeof questionOf>[1] => ({
    paper: library.paper(self),
    self,
    cited: distinct(known.map(({ cited }) => cited)),
    written: distinct(known.map(sentenceOf)).filter(Boolean),
  });
  for (const [turn, at] of inDrawnOrder(citations.length, self).entries()) {
    if (turn % 8 === 0) {
      const answers = distinct(citations.map(({ cited }) => cited)).filter(
        (cited) => draw(self, turn, cited) < MISSED_SHARE,
      );
      // A sentence that was written for a hidden paper would give it away.
      const telling = new Set(citations.filter(({ cited }) => answers.includes(cited)).map(sentenceOf));
      const kept = outline(citations.filter(({ cited }) => !answers.includes(cited)));
      const rest = { ...kept, written: kept.written.filter((sentence) => !telling.has(sentence)) };
      if (answers.length)
        yield {
          kind: 'missed',
          question: questionOf(catalogue, rest),
          scope: { accepts: (slot) => !rest.cited.includes(slot) },
          answers,
        };
    }
    const citation = citations[at];
    const soFar = outline(
      citations.slice(0, at).filter((other) => sentenceOf(other) !== sentenceOf(citation)),
    );
    if (!citation.text || soFar.cited.includes(citation.cited)) continue;
    const context = draw(self, at, 'typing') < 0.25 ? leadOf(citation) : citation.text;
    const before = draw(self, at, 'before') < SHARE_AFTER_A_SENTENCE ? soFar.written.at(-1) : undefined;
    const question = questionOf(catalogue, { ...soFar, context, before });
    yield {
      kind: 'library',
      question,
      scope: { accepts: (slot) => !soFar.cited.includes(slot) },
      answers: [citation.cited],
    };
  }
}

/** Most of the paper's references, among as many again that were read but not cited. */
function plausibleBib(library: LibraryIndex, citations: LibraryCitation[]): Catalogue {
  const references = distinct(citations.map(({ cited }) => cited));
  const related = references.flatMap((paper) =>
    [...library.citers(paper).subarray(0, 1)].flatMap((citer) => [...library.references(citer)]),
  );
  const spare = distinct(related)
    .filter((paper) => !references.includes(paper))
    .sort((a, b) => draw(a) - draw(b));
  const kept = references.filter((paper) => draw(citations[0].citing, paper) < REFERENCES_IN_BIB);
  const bib = [...kept, ...spare.slice(0, 3 * draw(citations[0].citing) * references.length)].map(
    (number) => {
      const paper = library.paper(number);
      return { key: `${surname(paper.authors[0] ?? '').toLowerCase()}${paper.year ?? ''}_${number}`, paper };
    },
  );
  return new Catalogue(bib, library);
}

function* withBib(library: LibraryIndex, citations: LibraryCitation[]): Iterable<Exercise> {
  const self = citations[0].citing;
  const catalogue = plausibleBib(library, citations);
  const brackets = new Map<string, Mention & { slots: number[] }>();
  for (const citation of citations.filter(({ text }) => text)) {
    const place = `${leadOf(citation)} ${sentenceOf(citation)}`;
    const passage = { ...passageOf(citation.text), before: leadOf(citation) };
    if (!brackets.has(place))
      brackets.set(place, {
        slots: [],
        passage,
        textual: !passage.before,
        section: Math.floor(brackets.size / 10),
      });
    brackets.get(place)!.slots.push(catalogue.slotOfNumber(citation.cited));
  }
  const mentions = [...brackets.values()];
  const draft = { catalogue, paper: library.paper(self), self };
  for (const at of inDrawnOrder(mentions.length, self).slice(0, BIB_EXERCISES)) {
    const { slots, passage, textual, section } = mentions[at];
    const neighbours = slots.slice(0, Math.floor(slots.length * draw(self, at, 'neighbours')));
    const previous = mentions[at - 1]?.passage;
    const typed = {
      ...passage!,
      previous: previous ? `${previous.before} ${OTHER} ${previous.after}` : '',
      after: draw(self, at) < 0.7 ? '' : passage!.after,
    };
    const question = {
      draft: { ...draft, mentions: mentions.slice(0, at) },
      place: { passage: typed, textual, section, mentionsBefore: at, neighbours },
    };
    yield { kind: 'bib', question, scope: { accepts: () => true }, answers: slots.slice(neighbours.length) };
  }
  const missed = missedExercise({ ...draft, mentions }, self);
  if (missed.answers.length) yield { ...missed, kind: 'bib' };
}

/** Exercises from held-out papers, in an order in which any first few hundred are a fair sample. */
export function libraryExercises(
  library: LibraryIndex,
  hidden: readonly LibraryCitation[][],
): Iterable<Exercise> {
  const catalogue = new Catalogue([], library);
  const isAsked = askingRule(library, hidden);
  const usable = (exercises: Iterable<Exercise>, skipped: number): Iterable<Exercise> => ({
    *[Symbol.iterator]() {
      // Each paper starts with another kind, or a short run would hold one kind only.
      const all = [...exercises];
      yield* [...all.slice(skipped), ...all.slice(0, skipped)];
    },
  });
  const papers = hidden.toSorted((a, b) => draw(a[0].citing) - draw(b[0].citing));
  return inTurns(
    papers.map((citations, i) =>
      usable(
        inTurns([withoutBib(catalogue, citations, isAsked), ...(i % 3 ? [] : [withBib(library, citations)])]),
        i % 7,
      ),
    ),
  );
}
