import type { Home } from '../home';
import type { Job } from '../job';
import { reading } from './database';
import { SELF, type Source } from './records';
import { select } from './sqlite';

export interface ListedSource extends Source {
  papers: number;
  citations: number;
  /** Whether it is an unpublished manuscript. */
  draft: boolean;
}

const LIST = `
  SELECT location, kind, via, stamp, status,
    (SELECT count(*) FROM records WHERE source = sources.source) AS papers,
    (SELECT total(count) FROM citations WHERE source = sources.source) AS citations,
    (SELECT json_extract(record, '$.draft') FROM records WHERE source = sources.source AND id = ?) AS draft
  FROM sources ORDER BY location`;

export function listSources(home: Home, job?: Job): Promise<ListedSource[]> {
  return reading(
    home,
    (db) =>
      (db ? select<ListedSource>(db, LIST, SELF) : []).map((row) => ({
        ...row,
        via: row.via || undefined,
        status: row.status || undefined,
        draft: Boolean(row.draft),
      })),
    job,
  );
}

/** The locations given, and those of the sources that came in through them. */
export function withDependants(locations: readonly string[], sources: readonly Source[]): string[] {
  const all = new Set(locations);
  // A Set's loop also visits what is added to it meanwhile.
  for (const location of all)
    for (const source of sources) if (source.via === location) all.add(source.location);
  return [...all];
}

/** What a service has answered since a time, by question. */
export function recentLookups(
  home: Home,
  location: string,
  since: number,
  job: Job,
): Promise<Map<string, string>> {
  const sql =
    'SELECT question, answer FROM lookups JOIN sources USING (source) WHERE location = ? AND time >= ?';
  return reading(
    home,
    (db) => {
      const rows = db ? select<{ question: string; answer: string }>(db, sql, location, since) : [];
      return new Map(rows.map(({ question, answer }) => [question, answer]));
    },
    job,
  );
}
