import type { List } from '../../model/ranker/perceptron';
import { isContent } from './index/words';
import { gatherPool } from './pool';
import { citedSlots, type Question, recentSlots } from './question';
import { authorSignals } from './signals/authors';
import { graphSignals } from './signals/graph';
import { manuscriptSignals } from './signals/manuscript';
import { recordSignals } from './signals/record';
import { sentenceSignals } from './signals/sentences';
import type { Inquiry, Signal, Signals } from './signals/signal';
import { textSignals } from './signals/text';
import { vectorSignals } from './signals/vectors';
import { NO_PASSAGE, wordingOf } from './wording';

export const SIGNAL_GROUPS: Record<string, (inquiry: Inquiry) => Signals> = {
  text: textSignals,
  vectors: vectorSignals,
  sentences: sentenceSignals,
  graph: graphSignals,
  authors: authorSignals,
  manuscript: manuscriptSignals,
  record: recordSignals,
};

const contentWords = (words: Inquiry['wording']['words']): number => words.filter(isContent).length;

/** What kind of question it is, which decides how much each signal should count. */
export const FLAGS: Record<string, (inquiry: Inquiry) => number> = {
  wholeManuscript: ({ place }) => Number(!place),
  textual: ({ place }) => Number(place?.textual ?? false),
  hasNeighbours: ({ neighbours }) => Number(neighbours.length > 0),
  wordsInSentence: ({ wording }) => Math.log1p(contentWords(wording.words)) / 2,
  wordsAfter: ({ place }) => Math.log1p(place?.passage.after.trim().length ?? 0) / 4,
  opensSentence: ({ wording }) => Number(wording.words[0].kind === 'cite'),
  opensParagraph: ({ place }) => Number(!place?.passage.paragraph),
  afterName: ({ place }) =>
    Number(/\S.*\s\S*\p{Lu}[^\s,]*\s*$/u.test(place?.passage.before.slice(-40) ?? '')),
  afterCitation: ({ place }) => Number(place?.passage.before.slice(-14).includes('[OTHER]') ?? false),
  beforeCitation: ({ place }) => Number(place?.passage.after.slice(0, 14).includes('[OTHER]') ?? false),
  citationsInSentence: ({ wording }) =>
    Math.log1p(wording.words.filter(({ kind }) => kind === 'other').length),
  firstPerson: ({ wording }) => Number(/\b(we|our)\b/i.test(wording.text)),
  asksRecent: ({ wording }) => Number(/\b(recent|state.of.the.art|latest|current|emerg)/i.test(wording.text)),
  asksEarly: ({ wording }) =>
    Number(/\b(earl(y|ier)|tradition|classic|original|seminal|pioneer|conventional)/i.test(wording.text)),
  bibSize: ({ catalogue }) => Math.log1p(catalogue.bibSize) / 5,
  hasLibrary: ({ catalogue }) => Number(catalogue.library.data.cited.length > 0),
  references: ({ cited }) => Math.log1p(cited.length) / 3,
  shareCited: ({ cited, catalogue }) =>
    catalogue.bibSize ? Math.min(1, cited.length / catalogue.bibSize) : 0,
  repeatRate: ({ cited, draft }) =>
    1 - (cited.length + 1) / draft.mentions.reduce((sum, { slots }) => sum + slots.length, 1),
};

export interface Scope {
  accepts(slot: number): boolean;
  /** Names of signal groups and networks to leave out. */
  without?: ReadonlySet<string>;
  /** Further papers worth a look, such as those that match what was typed. */
  leads?: Float32Array[];
}

/** The papers worth ranking, with one row of signals each. */
export interface Measured extends List {
  inquiry: Inquiry;
  /** The names of the columns. */
  inputs: readonly string[];
  slots: number[];
}

export function inquiryOf(question: Question): Inquiry {
  const { draft, place } = question;
  const cited = citedSlots(draft);
  const { title, abstract, authors, year } = draft.paper;
  return {
    ...question,
    catalogue: draft.catalogue,
    wording: wordingOf(place?.passage ?? NO_PASSAGE),
    cited,
    recent: recentSlots(question),
    neighbours: place?.neighbours ?? [],
    state: JSON.stringify([title, abstract, authors, year, draft.self, cited]),
  };
}

export function measure(question: Question, inputs: readonly string[], scope: Scope): Measured {
  const { result, release } = question.draft.catalogue.sheets.lendDuring(() =>
    gatherRows(question, inputs, scope),
  );
  release();
  return result;
}

function gatherRows(question: Question, inputs: readonly string[], scope: Scope): Measured {
  const inquiry = inquiryOf(question);
  const { catalogue, draft, neighbours } = inquiry;
  const groups = Object.entries(SIGNAL_GROUPS).flatMap(([name, signals]) =>
    scope.without?.has(name) ? [] : signals(inquiry),
  );
  const values: Record<string, Signal | undefined> = Object.assign(
    {},
    ...groups.map((group) => group.values),
  );
  const self = draft.self === undefined ? undefined : catalogue.slotOfNumber(draft.self);
  const accepts = (slot: number): boolean =>
    scope.accepts(slot) && slot !== self && catalogue.isCitable(slot) && !neighbours.includes(slot);
  const leads = [...groups.flatMap((group) => group.leads), ...(scope.leads ?? [])];
  // Without a sentence there are fewer leads, and weaker ones.
  const slots = gatherPool(catalogue, leads, accepts, question.place ? 1 : 2);
  const rows = new Float32Array(slots.length * inputs.length);
  inputs.forEach((name, column) => {
    const signal = values[name];
    if (!signal) return;
    for (let row = 0; row < slots.length; row++) {
      // Sheets hold sums without bound, which the logarithm tames.
      rows[row * inputs.length + column] =
        typeof signal === 'function' ? signal(slots[row]) : Math.log1p(Math.max(0, signal[slots[row]]));
    }
  });
  return {
    inquiry,
    inputs,
    slots,
    rows,
    flags: Float32Array.from(Object.values(FLAGS), (flag) => flag(inquiry)),
  };
}
