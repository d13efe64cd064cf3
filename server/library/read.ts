import type { Home } from '../home';
import type { Job } from '../job';
import { damaged, reading } from './database';
import { finalWork, WorkMerger, type Work } from './merge';
import { normalTitle } from './identity';
import {
  SELF,
  SOURCE_KINDS,
  type LibraryCitation,
  type LibraryContents,
  type LibraryPaper,
  type Source,
  type SourceRecord,
} from './records';
import { select, type Sqlite } from './sqlite';
import type { StoredCitation } from './write';

/** The revision of a library that nothing was ever added to. */
export const EMPTY_REVISION = 'empty';

const EMPTY_LIBRARY: LibraryContents = { revision: EMPTY_REVISION, papers: () => [], citations: () => [] };

type SourceFilter = (source: Pick<Source, 'location' | 'kind'>) => boolean;

function revisionOf(db?: Sqlite): string {
  return db ? select<{ revision: string }>(db, 'SELECT revision FROM state')[0].revision : EMPTY_REVISION;
}

/** Cheap. It changes when the contents do, and no two libraries with different contents share one. */
export function libraryRevision(home: Home): Promise<string> {
  return reading(home, revisionOf);
}

/**
 * Gives `use` the library, with the records of all sources merged into papers. A missing library is empty.
 * The contents hold only until `use` settles, and writers wait for that: copy what is needed and return.
 * A damaged library, or one from a newer version, is a UserError.
 */
export function readLibrary<T>(
  home: Home,
  use: (contents: LibraryContents) => T | Promise<T>,
  job?: Job,
  only: SourceFilter = () => true,
): Promise<T> {
  return reading(home, (db) => use(db ? contentsOf(home, db, only) : EMPTY_LIBRARY), job);
}

type Parse = <T>(json: string) => T;

interface Merged {
  papers: LibraryPaper[];
  /** For each source, most trusted first, the rows of its records by their ids. */
  rows: Map<number, Map<string, number>>;
}

function contentsOf(home: Home, db: Sqlite, only: SourceFilter): LibraryContents {
  const parse: Parse = (json) => {
    try {
      return JSON.parse(json);
    } catch {
      throw damaged(home, 'a record is unreadable');
    }
  };
  let merged: Merged | undefined;
  const merge = (): Merged => (merged ??= mergeRecords(recordsByTrust(db, parse, only)));
  return {
    revision: revisionOf(db),
    papers: () => merge().papers,
    citations: () => mergeCitations(db, merge(), parse),
  };
}

interface StoredRecord extends SourceRecord {
  source: Source & { source: number };
}

/** The records of the most trusted sources first. What was read from a paper's own first page is trusted least. */
function* recordsByTrust(db: Sqlite, parse: Parse, only: SourceFilter): Iterable<StoredRecord> {
  const sources = select<StoredRecord['source']>(db, 'SELECT * FROM sources ORDER BY source')
    .filter(only)
    .sort((a, b) => SOURCE_KINDS.indexOf(a.kind) - SOURCE_KINDS.indexOf(b.kind));
  const recordsOf = db.prepare('SELECT id, record FROM records WHERE source = ? ORDER BY rowid');
  const selves: StoredRecord[] = [];
  for (const source of sources)
    for (const { id, record } of recordsOf.all(source.source) as { id: string; record: string }[]) {
      const stored = { id, source, ...parse<Omit<SourceRecord, 'id'>>(record) };
      if (id === SELF) selves.push(stored);
      else yield stored;
    }
  const draftTitles = new Set(
    selves.filter(({ draft }) => draft).map(({ paper }) => normalTitle(paper.title)),
  );
  for (const self of selves) {
    const { source, paper } = self;
    // The printout of a draft may carry its template's imprint.
    const unproven = source.kind === 'pdf' && !source.status && !paper.doi && !paper.arxiv;
    yield unproven && draftTitles.has(normalTitle(paper.title)) ? { ...self, draft: true } : self;
  }
}

function mergeRecords(records: Iterable<StoredRecord>): Merged {
  const merger = new WorkMerger();
  const sorted = Array.from(records, (record) => {
    const { id, source, draft = false, root } = record;
    return {
      id,
      source,
      draft,
      root,
      work: merger.add(record, source.kind === 'dataset' ? source.source : undefined),
    };
  });
  const papers = new Map<Work, LibraryPaper>();
  const rows: Merged['rows'] = new Map();
  for (const {
    id,
    source: { source, kind },
    draft,
    root,
    work: first,
  } of sorted) {
    const work = finalWork(first);
    // A reference that is known only by volume and page lies dormant until another source names it.
    if (!draft && id !== SELF && !work.paper.title && !work.paper.doi && !work.paper.arxiv) continue;
    const paper = papers.get(work) ?? { ...work.paper, row: papers.size, sourceIds: [], draft };
    papers.set(work, paper);
    if (root) paper.root ??= root;
    if ((kind === 'dataset' || kind === 'bibliography') && !paper.sourceIds.includes(id))
      paper.sourceIds.push(id);
    rows.set(source, (rows.get(source) ?? new Map()).set(id, paper.row));
  }
  return { papers: [...papers.values()], rows };
}

function* mergeCitations(db: Sqlite, { rows }: Merged, parse: Parse): Iterable<LibraryCitation> {
  const listsOf = db.prepare('SELECT rowid AS list, citing FROM citations WHERE source = ? ORDER BY rowid');
  const listsByCiting = new Map<number, { source: number; list: number }[]>();
  for (const [source, rowById] of rows)
    for (const { list, citing } of listsOf.all(source) as { list: number; citing: string }[]) {
      const row = rowById.get(citing);
      if (row === undefined) continue;
      if (!listsByCiting.has(row)) listsByCiting.set(row, []);
      listsByCiting.get(row)!.push({ source, list });
    }

  const readList = db.prepare('SELECT list FROM citations WHERE rowid = ?');
  for (const [citing, lists] of listsByCiting) {
    const told = lists.flatMap(({ source, list }) => {
      const [stored] = readList.all(list) as { list: string }[];
      return parse<StoredCitation[]>(stored.list).flatMap(([id, text, postnote]) => {
        const cited = rows.get(source)!.get(id);
        if (cited === undefined || cited === citing) return [];
        return { source, citation: { citing, cited, text, ...(postnote && { postnote }) } };
      });
    });
    yield* withoutRepeats(told);
  }
}

/** A paper may be known from its LaTeX, its PDF and a service. Each link takes its sentences from one of them. */
function* withoutRepeats(told: { source: number; citation: LibraryCitation }[]): Iterable<LibraryCitation> {
  const teller = new Map<number, number>();
  for (const { source, citation } of told)
    if (citation.text && !teller.has(citation.cited)) teller.set(citation.cited, source);
  const seen = new Set<string>();
  for (const { source, citation } of told) {
    const { cited, text, postnote = '' } = citation;
    if (teller.has(cited) && (teller.get(cited) !== source || !text)) continue;
    const key = `${cited} ${postnote} ${text}`;
    if (!seen.has(key)) yield citation;
    seen.add(key);
  }
}
