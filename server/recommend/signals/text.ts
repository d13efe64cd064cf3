import type { Sheet } from '../sheets';
import { acronymTerms, fragmentTerms, nicknameQuery } from '../index/names';
import { raise, termsOf } from '../index/words';
import type { Inquiry, Signal, Signals } from './signal';
import { topicOf } from './topic';

/** The words being written, against what each paper says of itself: title, abstract, key and authors' names. */
export function textSignals(inquiry: Inquiry): Signals {
  const { catalogue, wording } = inquiry;
  const { words, nearness, lead } = wording;
  const reach = nearness.map(Math.sqrt);
  const capitalised = (all: typeof words, weights: ArrayLike<number>): number[] =>
    all.map(({ text }, i) => (/^\p{Ll}/u.test(text) ? 0 : weights[i]));
  const wideNicknames = nicknameQuery(lead.words, lead.weights);
  wording.sentence.forEach((weight, term) => raise(wideNicknames, term, weight));
  const topical = catalogue.remember(`text ${inquiry.state}`, () => ({
    titleTopic: catalogue.matches('title', topicOf(inquiry).terms),
    abstractTopic: catalogue.matches('abstract', topicOf(inquiry).terms),
  }));
  const values = {
    ...topical,
    titleNear: catalogue.matches('title', wording.near),
    titleSentence: catalogue.matches('title', wording.sentence),
    titleWide: catalogue.matches('title', wording.wide),
    titleHeading: catalogue.matches('title', wording.heading),
    titlePrevious: catalogue.matches('title', wording.previous),
    titlePhrases: catalogue.matches('phrases', wording.phrases),
    abstractSentence: catalogue.matches('abstract', wording.sentence),
    surnameNear: catalogue.matches('surnames', termsOf(words, capitalised(words, reach))),
    surnameWide: catalogue.matches('surnames', termsOf(lead.words, capitalised(lead.words, lead.weights))),
    nicknameNear: catalogue.matches('nicknames', nicknameQuery(words, nearness)),
    nicknameWide: catalogue.matches('nicknames', wideNicknames),
    acronym: catalogue.matches('acronyms', acronymTerms(words, 'query', nearness)),
    keyFragments: catalogue.matches('fragments', fragmentTerms(words, nearness)),
    hasAbstract: (slot: number) =>
      catalogue.column(slot, ({ fields }, at) => Number(fields.abstract.lengths[at] > 0)),
    titleLength: (slot: number) => catalogue.column(slot, ({ fields }, at) => fields.title.lengths[at]),
  };
  const { titleNear, titleSentence, titleWide, titleTopic, surnameNear, nicknameNear, acronym } = values;
  // The paper cited last often matches best too. These show which of the others does.
  const cited = new Set(inquiry.cited);
  const ifNew =
    (sheet: Sheet): Signal =>
    (slot) =>
      cited.has(slot) ? 0 : Math.log1p(sheet[slot]);
  Object.assign(values, {
    newTitleNear: ifNew(titleNear),
    newTitleSentence: ifNew(titleSentence),
    newTitleWide: ifNew(titleWide),
  });
  return {
    values,
    leads: inquiry.place
      ? [titleNear, titleSentence, titleWide, surnameNear, nicknameNear, acronym]
      : [titleTopic],
  };
}
