import type { QueryResult } from 'kysely';
import type { Dialect } from './types.js';

export interface Statement {
  sql: string;
  parameters?: readonly unknown[];
  /** Lets SQLite answer it while another caller is writing. */
  isRead?: boolean;
}

export type Rows = QueryResult<unknown>;

/** An open transaction. */
export interface Session {
  run(statement: Statement): Promise<Rows>;
  /** Frees the connection, also when it fails. */
  end(how: 'commit' | 'rollback'): Promise<void>;
}

/** All that differs between SQLite and PostgreSQL below kysely. */
export interface Engine {
  readonly dialect: Dialect;
  /** Runs one statement as a transaction of its own. */
  run(statement: Statement): Promise<Rows>;
  begin(): Promise<Session>;
  /** From now on, gives up on a statement after this long. For a database across a network. */
  limitStatements?(timeoutMs: number): void;
  close(): Promise<void>;
}

const DEFAULT_FILE = 'data/adcp.db';

export async function openEngine(url: string | undefined): Promise<Engine> {
  if (url && /^postgres(ql)?:\/\//.test(url)) {
    const { openPostgres } = await import('./postgres.js');
    return openPostgres(url);
  }
  if (url && !url.startsWith('file:')) {
    // The value is not repeated, since it may hold a password.
    throw new Error('DATABASE_URL must start with file: or postgres://');
  }
  const { openSqlite } = await import('./sqlite.js');
  return openSqlite(url ?? `file:${DEFAULT_FILE}`);
}
