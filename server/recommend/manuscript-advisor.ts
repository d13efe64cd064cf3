import { hash } from '../../model/text/hash';
import type { GraphNode } from '../../model/types';
import type { Paper } from '../paper';
import type { Cursor, Manuscript } from '../project/manuscript';
import type { Advisor, Candidate, Evidence, MissedWork, RankOptions, Suggestion } from './advisor';
import type { Catalogue } from './catalogue';
import { needList } from './citation-need';
import { chanceOf, clauseList, SURE_AFTER_CLAUSE, SURE_IN_COMMAND } from './confidence';
import { citedTest } from './cited';
import { evidenceOf } from './evidence';
import { narrowTo } from './filter';
import { citingNode, textOf } from './graph-nodes';
import { rowCosine } from './index/meaning';
import { linksAmong } from './links';
import { questionAt, sectionQuestion, slotsOfKeys } from './manuscript-draft';
import { inquiryOf } from './measure';
import { citedSlots, type Draft } from './question';
import { type Model, rank, type Ranking } from './ranking';
import { Reasons, referencesLeadingTo } from './reasons';
import { searchCatalogue } from './search';
import { NO_PASSAGE } from './wording';

/** An id is the paper's stable id, then ":" and its key, or "." and what tells it from a namesake. */
const ID = /^([^:.]*)([:.])(.*)$/s;
const REHEARSED_REASONS = 30;

function libraryId(paper: Paper): string {
  return `${textOf(paper).id}.${hash(`${paper.authors[0]} ${paper.year} ${paper.doi}`) >>> 0}`;
}

export class ManuscriptAdvisor implements Advisor {
  private readonly catalogue: Catalogue;
  private citedTest?: (slot: number) => boolean;

  constructor(
    private readonly manuscript: Manuscript,
    readonly draft: Draft,
    private readonly model: Model,
    private readonly without?: ReadonlySet<string>,
  ) {
    this.catalogue = draft.catalogue;
  }

  get node(): GraphNode {
    return citingNode(inquiryOf({ draft: this.draft }));
  }

  rank(cursor: Cursor, options: RankOptions): Suggestion[] {
    const suggestions = this.suggest(this.rankAt(cursor, options), options.limit);
    // A key typed in full is the one meant, whatever the sentence says.
    const typed = suggestions.findIndex(({ key }) => key !== undefined && key === options.filter);
    if (typed <= 0) return suggestions;
    return [
      suggestions[typed],
      ...suggestions.toSpliced(typed, 1).map((other) => ({ ...other, confident: false })),
    ];
  }

  citationAfterClause(cursor: Cursor): Suggestion | undefined {
    const ranking = this.rankAt(cursor);
    const sure =
      ranking.ranked.length > 0 &&
      chanceOf(clauseList(ranking), this.model.rankers.clause) >= SURE_AFTER_CLAUSE;
    return sure ? { ...this.suggest(ranking, 1)[0], confident: true } : undefined;
  }

  /** Ranks for a sentence at the end of the manuscript, and drops the result. */
  rehearse(before: string): void {
    const { draft } = this;
    const passage = { ...NO_PASSAGE, before };
    const place = {
      passage,
      textual: false,
      section: -1,
      mentionsBefore: draft.mentions.length,
      neighbours: [],
    };
    this.suggest(
      rank({ draft, place }, this.model, { accepts: () => true, without: this.without }),
      REHEARSED_REASONS,
    );
  }

  citationNeed(sentence: string): number {
    return chanceOf(needList(sentence), this.model.rankers.need);
  }

  missed({ limit, section, dismissed, from }: Parameters<Advisor['missed']>[0]): MissedWork[] {
    const { catalogue, manuscript } = this;
    const question =
      section === undefined || section < 0
        ? { draft: this.draft }
        : sectionQuestion(manuscript, this.draft, section);
    const unwanted = new Set([...(dismissed ?? [])].map((id) => ID.exec(id)?.[1]));
    const accepts = (slot: number): boolean =>
      from !== (slot < catalogue.bibSize ? 'library' : 'bibliography') &&
      !this.isCited(slot) &&
      !(unwanted.size && unwanted.has(textOf(catalogue.paper(slot)).id));
    const ranking = rank(question, this.model, { accepts, without: this.without });
    return this.suggest(ranking, limit).map((suggestion, i) => {
      const { citing, together } = referencesLeadingTo(ranking.inquiry, ranking.ranked[i].slot);
      return {
        ...suggestion,
        confident: false,
        via: [...new Set([...citing, ...together])].map((slot) => catalogue.bib[slot].key),
      };
    });
  }

  search(text: string, { limit, cursor }: Parameters<Advisor['search']>[1]): Suggestion[] {
    if (!text.trim()) return cursor ? this.rank(cursor, { limit }) : this.missed({ limit });
    return searchCatalogue(this.catalogue, text, limit, cursor ? this.rankAt(cursor).ranked : []).map(
      ({ slot, score, literal }) => ({
        ...this.candidate(slot),
        score: score / (1 + score),
        confident: false,
        reason: literal ? 'has the words that you typed' : 'close in meaning',
      }),
    );
  }

  byId(id: string): Candidate | undefined {
    const slot = this.slotOfId(id);
    return slot === undefined ? undefined : this.candidate(slot);
  }

  byKey(key: string): Candidate | undefined {
    return slotsOfKeys(this.manuscript, this.catalogue, [key]).map((slot) => this.candidate(slot))[0];
  }

  evidence({ id, paper }: Candidate): Evidence {
    const slot = this.slotOfId(id);
    if (slot !== undefined) return evidenceOf(this.draft, slot);
    const node = { ...textOf(paper), references: [], citers: [], contexts: [] };
    return { paper, names: [], sentences: [], node };
  }

  likeness(a: Candidate, b: Candidate): number {
    const [first, second] = [this.slotOfId(a.id), this.slotOfId(b.id)];
    return first === undefined || second === undefined
      ? 0
      : rowCosine(this.catalogue.profile(first), this.catalogue.profile(second));
  }

  links(papers: readonly Candidate[]): ReturnType<Advisor['links']> {
    return linksAmong(
      this.draft,
      papers.map(({ id }) => this.slotOfId(id)),
    );
  }

  private rankAt(cursor: Cursor, { filter = '', uncited }: Partial<RankOptions> = {}): Ranking {
    const narrowed = narrowTo(this.catalogue, filter);
    const accepts = (slot: number): boolean => narrowed.accepts(slot) && !(uncited && this.isCited(slot));
    return rank(questionAt(this.manuscript, this.draft, cursor), this.model, {
      ...narrowed,
      accepts,
      without: this.without,
    });
  }

  private suggest({ inquiry, ranked }: Ranking, limit: number): Suggestion[] {
    const reasons = new Reasons(inquiry, (section) => {
      const heading = this.manuscript.sections[section];
      return heading?.number
        ? `${heading.level === 0 ? 'Chapter' : 'Section'} ${heading.number}`
        : heading && `“${heading.title}”`;
    });
    return ranked.slice(0, limit).map(({ slot, chance }, i) => ({
      ...this.candidate(slot),
      score: chance,
      confident: i === 0 && chance >= SURE_IN_COMMAND,
      reason: reasons.of(slot),
    }));
  }

  private candidate(slot: number): Candidate {
    const paper = this.catalogue.paper(slot);
    const key: string | undefined = this.catalogue.bib[slot]?.key;
    return {
      id: key === undefined ? libraryId(paper) : `${textOf(paper).id}:${key}`,
      key,
      paper,
      cited: this.isCited(slot),
    };
  }

  private slotOfId(id: string): number | undefined {
    const [, stable = '', separator, key] = ID.exec(id) ?? [];
    if (separator === ':') return this.catalogue.slotOfKey(key);
    const number = this.catalogue.library.lookUp(stable, (paper) => libraryId(paper) === id);
    return number === undefined ? undefined : this.catalogue.slotOfNumber(number);
  }

  private isCited(slot: number): boolean {
    return (this.citedTest ??= citedTest(this.catalogue, citedSlots(this.draft)))(slot);
  }
}
