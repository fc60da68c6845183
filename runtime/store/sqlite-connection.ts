import { setTimeout as sleep } from 'node:timers/promises';
import Libsql from 'libsql';
import AsyncLibsql from 'libsql/promise';
import type { Rows, Statement } from './engine.js';
import { breathe } from '../breathe.js';

const MAX_PREPARED = 500;
const BUSY_TIMEOUT_MS = 15_000;
const BUSY_PAUSE_MS = 5;

interface Prepared {
  statement: Libsql.Statement;
  isReader: boolean;
}

/** One libsql connection, with the care that the library needs. */
export class SqliteConnection {
  readonly #database: Libsql.Database;
  readonly #prepared = new Map<string, Prepared>();
  readonly #onSchemaChange: (() => void) | undefined;

  constructor(path: string, onSchemaChange?: () => void) {
    this.#onSchemaChange = onSchemaChange;
    this.#database = new Libsql(path);
  }

  get inTransaction(): boolean {
    return this.#native.inTransaction;
  }

  exec(sql: string): void {
    this.#native.exec(sql);
  }

  /**
   * Runs on libsql's worker thread, so that the event loop does not wait for the disk. Its two APIs
   * wrap the same handle, and the synchronous one is far quicker for everything else.
   */
  async execInBackground(sql: string): Promise<void> {
    await AsyncLibsql.prototype.exec.call(this.#native, sql);
  }

  run({ sql, parameters = [] }: Statement): Rows {
    const values = parameters.map(bindable);
    const { statement, isReader } = this.#prepared.get(sql) ?? this.#prepare(sql);
    if (isReader) return { rows: statement.all(values) };
    const { changes, lastInsertRowid } = statement.run(values);
    return { rows: [], numAffectedRows: BigInt(changes), insertId: BigInt(lastInsertRowid) };
  }

  /** A prepared `select *` keeps the columns that it first had. */
  forgetStatements(): void {
    this.#prepared.clear();
  }

  close(): void {
    this.forgetStatements();
    this.#native.close();
  }

  /** libsql aborts the process when a closed connection is used. */
  get #native(): Libsql.Database {
    if (!this.#database.open) throw new Error('The database is closed.');
    return this.#database;
  }

  #prepare(sql: string): Prepared {
    const changesSchema = /^\s*(alter|drop)\b/i.test(sql);
    if (changesSchema || this.#prepared.size >= MAX_PREPARED) this.forgetStatements();
    if (changesSchema) this.#onSchemaChange?.();
    const statement = this.#native.prepare(sql);
    const prepared = { statement, isReader: statement.reader };
    if (!changesSchema) this.#prepared.set(sql, prepared);
    return prepared;
  }
}

/**
 * libsql aborts the process on a type that it does not know, and binds every number as a float,
 * which a text column stores as `1.0`.
 */
function bindable(value: unknown): unknown {
  if (value === null || value === undefined) return null;
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return Number.isSafeInteger(value) ? BigInt(value) : value;
  if (typeof value === 'boolean') return BigInt(value);
  if (typeof value === 'bigint' && BigInt.asIntN(64, value) === value) return value;
  if (value instanceof Date) return value.toISOString();
  if (value instanceof Uint8Array) return Buffer.from(value);
  throw new TypeError(`SQLite cannot store this ${typeof value}. Store JSON as text.`);
}

/** Waits for another process's lock. SQLite's own busy timeout would stop the event loop. */
export async function whenFree<Result>(attempt: () => Result): Promise<Result> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      const result = attempt();
      return breathe()?.then(() => result) ?? result;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
    }
    await sleep(Math.random() * BUSY_PAUSE_MS);
  }
}

/** Whether the file is open anywhere. With a write-ahead log, even an idle connection has a lock. */
export function isInUse(path: string): boolean {
  const connection = new SqliteConnection(path);
  try {
    connection.exec('pragma locking_mode = exclusive; begin exclusive; commit');
    return false;
  } catch (error) {
    // Any other fault is named when the database is opened.
    return isBusy(error);
  } finally {
    connection.close();
  }
}

function isBusy(error: unknown): boolean {
  return String((error as { code?: unknown }).code).startsWith('SQLITE_BUSY');
}
