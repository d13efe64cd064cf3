import { createHash, randomUUID } from 'node:crypto';
import { accessSync, constants } from 'node:fs';
import type { Home } from '../home';
import type { Job } from '../job';
import { connect, damaged, writing } from './database';
import type { Source, SourceBatch } from './records';
import { select, type Sqlite } from './sqlite';

/** The cited record's id, the sentence and the postnote. */
export type StoredCitation = [string, string, string?];

export type Outcome = 'added' | 'refreshed' | 'unchanged';

/** What a service answered to one question, kept so that it is not asked again. */
export interface Lookup {
  question: string;
  answer: string;
}

/** Private to the connection, and gone with it however the process ends. */
const STAGING_TABLES = `
  PRAGMA temp_store = FILE;
  CREATE TEMP TABLE new_records (id TEXT NOT NULL UNIQUE, record TEXT NOT NULL);
  CREATE TEMP TABLE new_citations (citing TEXT NOT NULL, count INTEGER NOT NULL, list TEXT NOT NULL);`;

function storedRows({ records = [], citations = [] }: SourceBatch): {
  records: [string, string][];
  citations: [string, number, string][];
} {
  const lists = new Map<string, StoredCitation[]>();
  for (const { citing, cited, text, postnote } of citations) {
    if (!lists.has(citing)) lists.set(citing, []);
    lists.get(citing)!.push(postnote ? [cited, text, postnote] : [cited, text]);
  }
  return {
    records: records.map(({ id, ...record }) => [id, JSON.stringify(record)]),
    citations: [...lists].map(([citing, list]) => [citing, list.length, JSON.stringify(list)]),
  };
}

function findSource(db: Sqlite, location: string): { source: number; digest: string } | undefined {
  return select<{ source: number; digest: string }>(
    db,
    'SELECT source, digest FROM sources WHERE location = ?',
    location,
  )[0];
}

function saveSource(db: Sqlite, source: Source, digest: string): number {
  const { location, kind, via = '', stamp = '', status = '' } = source;
  db.prepare(
    `INSERT INTO sources (location, kind, via, stamp, status, digest) VALUES (?, ?, ?, ?, ?, ?)
     ON CONFLICT (location) DO UPDATE SET (kind, via, stamp, status, digest) =
       (excluded.kind, excluded.via, excluded.stamp, excluded.status, excluded.digest)`,
  ).run(location, kind, via, stamp, status, digest);
  return findSource(db, location)!.source;
}

function clearSource(db: Sqlite, source: number): void {
  for (const table of ['records', 'citations', 'lookups'])
    db.prepare(`DELETE FROM ${table} WHERE source = ?`).run(source);
}

function newRevision(db: Sqlite): void {
  db.prepare('UPDATE state SET revision = ?').run(randomUUID());
}

/**
 * Replaces all that a source says, at once. The batches are gathered outside the library, so that a long
 * import locks it only for the final copy. Of two records with one id, the first is kept.
 */
export function replaceSource(
  home: Home,
  source: Source,
  batches: Iterable<SourceBatch> | AsyncIterable<SourceBatch>,
  job: Job,
): Promise<Outcome> {
  return connect(home, async (db) => {
    // Preparing a statement reads the schema, which takes a lock.
    const [addRecord, addCitations] = await writing(home, db, job, () => {
      db.exec(STAGING_TABLES);
      return [
        db.prepare('INSERT OR IGNORE INTO new_records VALUES (?, ?)'),
        db.prepare('INSERT INTO new_citations VALUES (?, ?, ?)'),
      ];
    });
    const content = createHash('sha1').update(source.kind);
    db.exec('BEGIN');
    for await (const batch of batches) {
      job.signal.throwIfAborted();
      const { records, citations } = storedRows(batch);
      for (const row of records) addRecord.run(...row);
      for (const row of citations) addCitations.run(...row);
      for (const row of [...records, ...citations]) content.update(row.join('\n'));
    }
    db.exec('COMMIT');
    const digest = content.digest('hex');

    return writing(home, db, job, () => {
      const before = findSource(db, source.location);
      const id = saveSource(db, source, digest);
      if (before?.digest === digest) return 'unchanged';
      clearSource(db, id);
      db.prepare('INSERT INTO records SELECT ?, * FROM new_records ORDER BY rowid').run(id);
      db.prepare('INSERT INTO citations SELECT ?, * FROM new_citations ORDER BY rowid').run(id);
      newRevision(db);
      return before ? 'refreshed' : 'added';
    });
  });
}

/**
 * Adds to what a source says, together with the look-ups that gave it.
 * A record replaces the one with its id, unless that would lose an abstract and tell of no retraction.
 */
export function extendSource(
  home: Home,
  source: Source,
  batch: SourceBatch & { lookups: Lookup[] },
  job: Job,
): Promise<void> {
  const { records, citations } = storedRows(batch);
  return connect(home, (db) =>
    writing(home, db, job, () => {
      const id = saveSource(db, source, '');
      const changes = (): number => select<{ n: number }>(db, 'SELECT total_changes() AS n')[0].n;
      const before = changes();
      const putRecord = db.prepare(
        `INSERT INTO records VALUES (?, ?, ?) ON CONFLICT (source, id)
         DO UPDATE SET record = excluded.record WHERE record != excluded.record
         AND (json_extract(excluded.record, '$.paper.abstract') NOT NULL OR json_extract(record, '$.paper.abstract') IS NULL
           OR json_extract(excluded.record, '$.paper.retracted') > ifnull(json_extract(record, '$.paper.retracted'), 0))`,
      );
      for (const row of records) putRecord.run(id, ...row);
      const putCitations = db.prepare(
        `INSERT INTO citations SELECT ?, ?, ?, ?
         WHERE NOT EXISTS (SELECT 1 FROM citations WHERE source = ? AND citing = ? AND list = ?)`,
      );
      for (const [citing, count, list] of citations)
        putCitations.run(id, citing, count, list, id, citing, list);
      if (changes() > before) newRevision(db);
      const putLookup = db.prepare('INSERT OR REPLACE INTO lookups VALUES (?, ?, ?, ?)');
      for (const { question, answer } of batch.lookups) putLookup.run(id, question, answer, Date.now());
    }),
  );
}

export async function removeSources(home: Home, locations: readonly string[], job: Job): Promise<void> {
  if (!locations.length) return;
  await connect(home, (db) =>
    writing(home, db, job, () => {
      for (const found of locations.map((location) => findSource(db, location))) {
        if (!found) continue;
        clearSource(db, found.source);
        db.prepare('DELETE FROM sources WHERE source = ?').run(found.source);
        newRevision(db);
      }
    }),
  );
}

/** Refuses a library that is read-only or damaged, before any work is spent or anything is written to it. */
export function ensureWritable(home: Home, job: Job): Promise<void> {
  return connect(home, (db) =>
    writing(home, db, job, () => {
      accessSync(home.root, constants.W_OK);
      const [{ quick_check: verdict }] = select<{ quick_check: string }>(db, 'PRAGMA quick_check(1)');
      if (verdict !== 'ok') throw damaged(home, "SQLite's check of its pages fails");
    }),
  );
}
