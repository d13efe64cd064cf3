/** The few calls that node:sqlite and libsql have in common. */
export interface Sqlite {
  exec(sql: string): void;
  prepare(sql: string): {
    run(...values: (string | number)[]): unknown;
    all(...values: (string | number)[]): unknown[];
  };
  close(): void;
}

function builtInSqlite(): typeof import('node:sqlite') | undefined {
  // Node 22 announces on stderr that the module is experimental, which a user can do nothing about.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return process.getBuiltinModule('node:sqlite');
  } finally {
    process.emitWarning = emitWarning;
  }
}

export async function openSqlite(file: string): Promise<Sqlite> {
  const Database = builtInSqlite()?.DatabaseSync ?? (await import('libsql')).default;
  return new Database(file);
}

export function select<Row>(db: Sqlite, sql: string, ...values: (string | number)[]): Row[] {
  return db.prepare(sql).all(...values) as Row[];
}
