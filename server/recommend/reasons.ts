// Why a paper is suggested. Each reason is checked against the text or the graph, so that it is always true.
import { surname } from '../paper';
import type { Catalogue } from './catalogue';
import { quantise, rowCosine } from './index/meaning';
import { nicknameTerms, personTerms } from './index/names';
import { findPostings, rarity } from './index/postings';
import { isContent, phraseTerm, readWords, termsOf, type Terms, type Word } from './index/words';
import type { Mention } from './question';
import type { Inquiry } from './signals/signal';
import { wordingOf } from './wording';

const NEAR_ENOUGH = 0.1;
const RIGHT_BESIDE = 0.5;
/** The cosine from which two texts are plainly about one thing. */
const ALIKE = 0.45;
const MOST_CITERS = 100;
/** A word in a large share of the titles or sentences explains nothing. */
const RARE_ENOUGH = 0.3;
/** Nor does a plain word such as "pair" or "learn". */
const SALIENT = { alone: 0.99, inPhrase: 0.6 };

const quoted = (text: string): string => `“${text}”`;

/** The slots of the manuscript's references that link to a paper or are cited with it, strongest first. */
export function referencesLeadingTo(
  { catalogue, cited, draft }: Inquiry,
  slot: number,
): { citing: number[]; together: number[] } {
  const { library } = catalogue;
  const number = catalogue.numberOf(slot);
  const references = new Map(
    cited
      .filter((other) => catalogue.numberOf(other) !== number)
      .map((other) => [catalogue.numberOf(other), other]),
  );
  const citers =
    number === undefined ? [] : [...library.citers(number)].filter((citer) => citer !== draft.self);
  const counts = new Map<number, number>();
  for (const citer of citers.slice(-MOST_CITERS)) {
    for (const paper of library.references(citer)) {
      const other = references.get(paper);
      if (other !== undefined)
        counts.set(other, (counts.get(other) ?? 0) + 1 / Math.sqrt(library.citers(paper).length));
    }
  }
  return {
    citing: citers.flatMap((citer) => references.get(citer) ?? []),
    together: [...counts].sort((a, b) => b[1] - a[1]).map(([other]) => other),
  };
}

export class Reasons {
  /** The sentence's words by their position, nearest the citation first. */
  private readonly nearest: number[];
  private readonly catalogue: Catalogue;
  private mentions?: Map<number, Mention[]>;
  private phrasesSaid?: Map<number, string>;

  constructor(
    private readonly inquiry: Inquiry,
    private readonly sectionName: (section: number) => string | undefined = () => undefined,
  ) {
    const { words, nearness } = inquiry.wording;
    this.nearest = [...words.keys()]
      .filter((i) => isContent(words[i]) && !/^\d+$/.test(words[i].text))
      .sort((a, b) => nearness[b] - nearness[a]);
    this.catalogue = inquiry.catalogue;
  }

  of(slot: number): string {
    return (
      this.named(slot) ??
      this.citedBefore(slot) ??
      this.saidByOthers(slot) ??
      this.inTitle(slot) ??
      this.linked(slot) ??
      this.alike(slot) ??
      this.sharesAuthor(slot) ??
      (slot < this.catalogue.bibSize ? 'in your bibliography' : 'in your library')
    );
  }

  /** The nearest run of the sentence's words that are all among these terms, as the author spelt it. */
  private sharedRun(terms: Terms, least = 0): string | undefined {
    const { words, nearness } = this.inquiry.wording;
    const shared = (word?: Word): boolean => word !== undefined && isContent(word) && terms.has(word.term);
    const { title } = this.catalogue.shelf.fields;
    const telling = (i: number): boolean =>
      words[i].salience >=
        (shared(words[i - 1]) || shared(words[i + 1]) ? SALIENT.inPhrase : SALIENT.alone) &&
      rarity(findPostings(title, words[i].term).length, title.lengths.length + 20) > RARE_ENOUGH;
    const at = this.nearest.find((i) => nearness[i] >= least && shared(words[i]) && telling(i));
    if (at === undefined) return undefined;
    const step = (from: number, direction: number): number => {
      const next = from + direction * (words[from + direction]?.text === '-' ? 2 : 1);
      return shared(words[next]) && Math.abs(next - at) < 5 ? step(next, direction) : from;
    };
    return words
      .slice(step(at, -1), step(at, 1) + 1)
      .map(({ text }) => text)
      .join(' ')
      .replaceAll(' - ', '-');
  }

  private named(slot: number): string | undefined {
    const { words, nearness } = this.inquiry.wording;
    const name = surname(this.catalogue.paper(slot).authors[0] ?? '');
    // "Long short-term memory" names nobody, though it opens with a capital.
    const isName = (i: number): boolean =>
      words[i].text === name && (i > 0 || /^(et|and|\[CITE\])$/.test(words[1].text));
    return this.nearest.some((i) => nearness[i] > NEAR_ENOUGH && isName(i)) ? `you name ${name}` : undefined;
  }

  private mentionsOf(slot: number): Mention[] {
    if (!this.mentions) {
      this.mentions = new Map();
      for (const mention of this.inquiry.draft.mentions)
        for (const cited of mention.passage ? mention.slots : [])
          if (!this.mentions.get(cited)?.push(mention)) this.mentions.set(cited, [mention]);
    }
    return this.mentions.get(slot) ?? [];
  }

  private citedBefore(slot: number): string | undefined {
    const mentions = this.mentionsOf(slot).slice(-8).reverse();
    if (mentions.length === 0) return undefined;
    const where = (section: number): string => {
      const name = section === this.inquiry.place?.section ? 'this section' : this.sectionName(section);
      return name ? `you cited it in ${name}` : 'you cited it before';
    };
    for (const { passage, section } of mentions) {
      const near = new Map([...wordingOf(passage!).near].filter(([, weight]) => weight > NEAR_ENOUGH));
      const run = this.sharedRun(near, NEAR_ENOUGH);
      if (run) return `${where(section)} for ${quoted(run)}`;
    }
    return this.inTitle(slot) ?? where(mentions[0].section);
  }

  private saidByOthers(slot: number): string | undefined {
    const { words } = this.inquiry.wording;
    const { saidPhrases, cited, citing, drafts, edgesTo } = this.catalogue.library.data;
    if (!this.phrasesSaid) {
      this.phrasesSaid = new Map();
      for (const i of this.nearest.slice(0, 8).reverse()) {
        const hyphen = words[i - 1]?.text === '-';
        const first = words[i - (hyphen ? 2 : 1)];
        if (!first || !isContent(first) || first.salience + words[i].salience < 2 * SALIENT.inPhrase)
          continue;
        for (const at of findPostings(saidPhrases, phraseTerm(first, words[i]))) {
          const edge = edgesTo.items[saidPhrases.documents[at]];
          if (!drafts[citing[edge]] && citing[edge] !== this.inquiry.draft.self)
            this.phrasesSaid.set(cited[edge], first.text + (hyphen ? '-' : ' ') + words[i].text);
        }
      }
    }
    const phrase = this.phrasesSaid.get(this.catalogue.numberOf(slot) ?? -1);
    return phrase && `others cite it for ${quoted(phrase)}`;
  }

  private inTitle(slot: number): string | undefined {
    const title = termsOf(readWords(this.catalogue.paper(slot).title));
    const key = new Map(
      [...nicknameTerms([], this.catalogue.bib[slot]?.key)].filter(([term]) => !title.has(term)),
    );
    const inKey = this.sharedRun(key, RIGHT_BESIDE);
    if (inKey) return `key matches ${quoted(inKey)}`;
    const inTitle = this.sharedRun(title);
    return inTitle && `title matches ${quoted(inTitle)}`;
  }

  private linked(slot: number): string | undefined {
    if (this.catalogue.numberOf(slot) === undefined) return undefined;
    const { citing, together } = referencesLeadingTo(this.inquiry, slot);
    if (citing.length > 1 || citing.length > together.length)
      return `cited by ${citing.length} of your references`;
    return together.length ? `cited with ${together.length} of your references` : undefined;
  }

  private alike(slot: number): string | undefined {
    const { catalogue, inquiry } = this;
    const likeness = (other: Int8Array): number => rowCosine(catalogue.profile(slot), other);
    if (likeness(quantise(inquiry.wording.sentenceMeaning)) > ALIKE)
      return 'close in meaning to your sentence';
    let closest = { key: '', likeness: ALIKE };
    for (const other of inquiry.place ? inquiry.recent.keys() : inquiry.cited) {
      const found = { key: catalogue.bib[other]?.key, likeness: likeness(catalogue.profile(other)) };
      if (found.key && other !== slot && found.likeness > closest.likeness) closest = found;
    }
    return closest.key ? `like ${closest.key}, which you cite` : undefined;
  }

  private sharesAuthor(slot: number): string | undefined {
    const { catalogue, inquiry } = this;
    if (inquiry.cited.includes(slot)) return undefined;
    const people = catalogue.remember(
      `people ${inquiry.state}`,
      () =>
        new Set(inquiry.cited.flatMap((other) => [...personTerms(catalogue.paper(other).authors).keys()])),
    );
    const author = catalogue
      .paper(slot)
      .authors.slice(0, 4)
      .find((name) => [...personTerms([name]).keys()].some((person) => people.has(person)));
    return author && `you cite other work by ${surname(author)}`;
  }
}
