import { hash } from '../../../model/text/hash';
import { addScaled, normalise } from '../../../model/text/vectors';
import { TABLE_WIDTH } from '../../../model/text/word-table';
import type { Paper } from '../../paper';
import { meaningOf, storeRow } from './meaning';
import { acronymTerms, fragmentTerms, nicknameTerms, personTerms, surnameTerms } from './names';
import { type Postings, PostingsBuilder } from './postings';
import { isContent, phrasesOf, readWords, termsOf, type Terms, type Word } from './words';

const FIELDS = [
  'title',
  'phrases',
  'abstract',
  'surnames',
  'people',
  'nicknames',
  'acronyms',
  'fragments',
] as const;
export type Field = (typeof FIELDS)[number];

/** Papers indexed by what they say of themselves. The .bib is one shelf and the library another. */
export interface Shelf {
  fields: Record<Field, Postings>;
  meanings: Int8Array;
  /** Zero where unknown, as are venues. */
  years: Int16Array;
  venues: Int32Array;
}

const NO_TERMS: Terms = new Map();
const ABSTRACT_WORDS = 200;
const ABSTRACT_SHARE = 0.7;

/** A word counts more the more often it stands, up to three times. */
function repeatedTerms(words: readonly Word[]): Terms {
  const terms: Terms = new Map();
  for (const { term } of words.filter(isContent))
    terms.set(term, Math.min(1, (terms.get(term) ?? 0.25) + 0.25));
  return terms;
}

export class ShelfBuilder {
  private readonly builders = FIELDS.map(() => new PostingsBuilder());
  private readonly meanings: Int8Array;
  private readonly years: number[] = [];
  private readonly venues: number[] = [];

  constructor(size: number) {
    this.meanings = new Int8Array(size * TABLE_WIDTH);
  }

  /** Only a .bib's papers, which have a key, get acronyms and fragments: in a library, citing sentences do that job. */
  add(paper: Paper, key?: string): void {
    const title = readWords(paper.title);
    const summary = readWords(`${paper.keywords ?? ''} ${paper.abstract ?? ''}`).slice(0, ABSTRACT_WORDS);
    const terms: Record<Field, Terms> = {
      title: termsOf(title),
      phrases: phrasesOf(title),
      abstract: repeatedTerms(summary),
      surnames: surnameTerms(paper),
      people: personTerms(paper.authors),
      nicknames: nicknameTerms(title, key),
      acronyms: key ? acronymTerms(title, 'title') : NO_TERMS,
      fragments: key ? fragmentTerms(readWords(key)) : NO_TERMS,
    };
    FIELDS.forEach((field, i) => this.builders[i].add(terms[field]));
    const meaning = meaningOf(title);
    if (summary.length) addScaled(meaning, meaningOf(summary), ABSTRACT_SHARE);
    storeRow(this.meanings, this.years.length, normalise(meaning));
    this.years.push(paper.year ?? 0);
    this.venues.push(paper.venue ? hash(paper.venue.toLowerCase().replace(/\P{L}/gu, '')) : 0);
  }

  finish(): Shelf {
    const fields = Object.fromEntries(FIELDS.map((field, i) => [field, this.builders[i].finish()]));
    return {
      fields: fields as Shelf['fields'],
      meanings: this.meanings,
      years: new Int16Array(this.years),
      venues: new Int32Array(this.venues),
    };
  }
}
