import { existsSync, mkdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, UserError } from '../errors';
import type { Home } from '../home';
import type { Job } from '../job';
import { openSqlite, select, type Sqlite } from './sqlite';

const FORMAT = 1;
/** Each source keeps what it says, unmerged, so that refreshing or removing one is exact. */
const SCHEMA = `
  CREATE TABLE state (revision TEXT NOT NULL);
  CREATE TABLE sources (
    source INTEGER PRIMARY KEY, location TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, via TEXT NOT NULL,
    stamp TEXT NOT NULL, status TEXT NOT NULL, digest TEXT NOT NULL);
  CREATE TABLE records (source INTEGER NOT NULL, id TEXT NOT NULL, record TEXT NOT NULL, UNIQUE (source, id));
  CREATE TABLE citations (source INTEGER NOT NULL, citing TEXT NOT NULL, count INTEGER NOT NULL, list TEXT NOT NULL);
  CREATE INDEX citations_by_source ON citations (source, citing, count);
  CREATE TABLE lookups (
    source INTEGER NOT NULL, question TEXT NOT NULL, answer TEXT NOT NULL, time INTEGER NOT NULL,
    PRIMARY KEY (source, question));
  INSERT INTO state VALUES ('empty');
  PRAGMA user_version = ${FORMAT};`;

const RETRY_MS = 40;
const PATIENCE_MS = 3000;
const GIVE_UP_MS = 15 * 60_000;

/** The library itself cannot be used, whatever is asked of it. */
export class LibraryError extends UserError {}

export function damaged(home: Home, cause: string): LibraryError {
  return new LibraryError(
    `${home.library} is damaged (${cause}) and was left as it is. Restore it from a backup, or move it away and add your sources again.`,
  );
}

/** Both drivers pass on SQLite's own wording, but number their errors differently. */
function explain(home: Home, error: unknown): unknown {
  if (error instanceof UserError) return error;
  const cause = messageOf(error);
  if (/malformed|not a database|no such (table|column)|unsupported file format/.test(cause))
    return damaged(home, cause);
  if (/disk is full|disk I\/O error|ENOSPC|EDQUOT/.test(cause))
    return new LibraryError(
      `${home.library} cannot be written (${cause}). Free some space there and in the temporary folder; the library keeps what it had.`,
    );
  if (/readonly database|[Uu]nable to open|(EACCES|EROFS|EPERM|ENOTDIR|EEXIST).*(mkdir|access)/.test(cause))
    return new LibraryError(
      `${home.library} is read-only or out of reach. Change the permissions of ${home.root}, or point AUTOCITE_HOME at a folder that you can write to.`,
    );
  return error;
}

/** Opens the library for the length of `use`. SQLite's default rollback journal is the one that is safe on network folders. */
export async function connect<T>(home: Home, use: (db: Sqlite) => Promise<T>): Promise<T> {
  let db: Sqlite | undefined;
  try {
    mkdirSync(home.root, { recursive: true });
    db = await openSqlite(home.library);
    db.exec(`PRAGMA busy_timeout = 10`);
    return await use(db);
  } catch (error) {
    throw explain(home, error);
  } finally {
    db?.close();
  }
}

/** Waits between tries, not inside SQLite, so that the process can answer requests and be cancelled. */
async function whenUnlocked<T>(home: Home, job: Job | undefined, attempt: () => T): Promise<T> {
  const start = Date.now();
  for (let told = false; ; await sleep(RETRY_MS, undefined, { signal: job?.signal })) {
    try {
      return attempt();
    } catch (error) {
      if (!/database is locked/.test(messageOf(error))) throw error;
    }
    const waited = Date.now() - start;
    if (waited > GIVE_UP_MS) throw new LibraryError(`${home.library} is held by another program.`);
    if (waited > PATIENCE_MS && !told) {
      job?.report({ type: 'note', message: 'Waiting for another AutoCite process to release the library.' });
      told = true;
    }
  }
}

function rollBack(db: Sqlite): void {
  try {
    db.exec('ROLLBACK');
  } catch {
    // After some failures, such as a full disk, SQLite has already done so.
  }
}

/** Starts a transaction, and says whether the file holds a library yet. */
function begin(home: Home, db: Sqlite, lock: 'DEFERRED' | 'EXCLUSIVE'): boolean {
  try {
    db.exec(`BEGIN ${lock}; SELECT count(*) FROM sqlite_master`);
    const [{ user_version: format }] = select<{ user_version: number }>(db, 'PRAGMA user_version');
    if (format > FORMAT)
      throw new LibraryError(
        `${home.library} was written by a newer AutoCite (format ${format}; this one reads ${FORMAT}) and was left as it is. Update AutoCite.`,
      );
    if (!format && select(db, 'SELECT 1 FROM sqlite_master').length) throw damaged(home, 'it has no format');
    return format > 0;
  } catch (error) {
    rollBack(db);
    throw error;
  }
}

/** Reads one consistent state. Without a library, `read` gets no database and no file is made. */
export async function reading<T>(home: Home, read: (db?: Sqlite) => T | Promise<T>, job?: Job): Promise<T> {
  if (!existsSync(home.library)) return read();
  return connect(home, async (db) => {
    const filled = await whenUnlocked(home, job, () => begin(home, db, 'DEFERRED'));
    try {
      return await read(filled ? db : undefined);
    } finally {
      rollBack(db);
    }
  });
}

/** Makes all of a change or none of it. */
export async function writing<T>(home: Home, db: Sqlite, job: Job, change: () => T): Promise<T> {
  const filled = await whenUnlocked(home, job, () => begin(home, db, 'EXCLUSIVE'));
  try {
    // What is replaced or removed, a draft above all, must not linger in the file's free pages.
    db.exec('PRAGMA main.secure_delete = ON');
    if (!filled) db.exec(SCHEMA);
    const result = change();
    db.exec('COMMIT');
    return result;
  } catch (error) {
    rollBack(db);
    throw error;
  }
}
