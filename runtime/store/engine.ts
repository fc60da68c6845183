import type { QueryResult } from 'kysely';
import type { Dialect } from './types.js';

/** How node-postgres is to decode rows, as an ORM asks. */
export interface PostgresOptions {
  rowMode?: 'array';
  types?: object;
}

export interface Statement {
  sql: string;
  parameters?: readonly unknown[];
  /** Lets SQLite answer it while another caller is writing. */
  isRead?: boolean;
  /** A crash may undo it, so SQLite need not wait for the disk. Reads see it a moment later. */
  mayBeLost?: boolean;
  postgres?: PostgresOptions;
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
  /** For the operator. It holds no secret. */
  readonly description: string;
  /** Runs one statement as a transaction of its own. Connections are shared out by `caller`. */
  run(statement: Statement, caller?: string): Promise<Rows>;
  begin(caller?: string): Promise<Session>;
  /** Rejects if the database cannot be used. It never waits behind callers. */
  probe(): Promise<unknown>;
  /** Whether an error's code says that writes cannot be stored. */
  isStorageFault(code: string): boolean;
  backUp(path: string): Promise<void>;
  /** From now on, gives up on a statement after this long. For a database across a network. */
  limitStatements?(timeoutMs: number): void;
  close(): Promise<void>;
}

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
  return openSqlite(url);
}
