import { AsyncLocalStorage } from 'node:async_hooks';
import { ToolError } from '../dispatch/error.js';
import type { Engine, Rows, Session, Statement } from './engine.js';
import { Health } from './health.js';
import { queryBuilder } from './query-builder.js';
import type { RuntimeTables } from './schema.js';
import type { Sql } from './sql.js';
import type { Database, Dialect } from './types.js';

export type Work<Result> = (db: Database) => Promise<Result>;

export interface TransactionOptions {
  /** Whose share of the connections it takes. */
  caller?: string;
  /** If this rejects first, the transaction is rolled back at once and can write no more. */
  abandoned?: Promise<never>;
}

/** A transaction, or a savepoint in one. */
class Scope {
  state: 'open' | 'committed' | 'rolled back' = 'open';
  /** Savepoints are a stack, so those of one scope run one after another. */
  lastChild: Promise<unknown> = Promise.resolve();
  readonly session: Session;
  /** Shared by a transaction and its savepoints. */
  readonly onCommit: Set<() => void>;
  readonly parent: Scope | undefined;

  constructor(session: Session, parent?: Scope) {
    this.session = session;
    this.parent = parent;
    this.onCommit = parent?.onCommit ?? new Set();
  }

  /** The scope that a query from here belongs to. Work that outlives a commit has none. */
  current(): Scope | undefined {
    if (this.state === 'rolled back') throw new Error('The transaction was rolled back.');
    const outer = this.parent?.current();
    return this.state === 'open' ? this : outer;
  }
}

/** Tracking async context slows every promise in the process, so it stops when writes do. */
const TRACKING_LINGER_MS = 1000;
const MAX_BUILDERS = 1000;

/** Sends each query to the transaction that it was made in, if any, or else to the engine. */
export class Store {
  readonly dialect: Dialect;
  readonly description: string;
  readonly health: Health;
  readonly #engine: Engine;
  readonly #scopes = new AsyncLocalStorage<Scope>();
  readonly #stopTracking: NodeJS.Timeout;
  readonly #builders = new Map<string, Database>();
  #running = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.dialect = engine.dialect;
    this.description = engine.description;
    this.health = new Health(engine);
    this.#stopTracking = setTimeout(() => {
      if (this.#running === 0) this.#scopes.disable();
    }, TRACKING_LINGER_MS).unref();
  }

  get db(): Database {
    return this.dbFor('');
  }

  /** A query builder whose queries take this caller's share of the connections. */
  dbFor(caller: string): Database {
    let builder = this.#builders.get(caller);
    if (!builder) {
      if (this.#builders.size >= MAX_BUILDERS) this.#builders.clear();
      builder = queryBuilder(this.dialect, (statement) => this.run(statement, caller));
      this.#builders.set(caller, builder);
    }
    return builder;
  }

  /** The same instance, typed with the runtime's own tables. */
  get own(): Database<RuntimeTables> {
    return this.ownFor('');
  }

  ownFor(caller: string): Database<RuntimeTables> {
    return this.dbFor(caller) as unknown as Database<RuntimeTables>;
  }

  /** Stands for the transaction that the caller is in, if any. */
  get currentTransaction(): object | undefined {
    return this.#scopes.getStore()?.current()?.session;
  }

  /** Outside a transaction, the callback runs at once. */
  afterCommit(callback: () => void): void {
    const scope = this.#scopes.getStore()?.current();
    if (scope) scope.onCommit.add(callback);
    else callback();
  }

  async rows<Row>(query: Sql, caller?: string): Promise<Row[]> {
    return (await this.run(query.compile(this.dialect), caller)).rows as Row[];
  }

  /** Returns how many rows were changed. */
  async change(query: Sql, caller?: string): Promise<number> {
    return Number((await this.run(query.compile(this.dialect), caller)).numAffectedRows);
  }

  run(statement: Statement, caller?: string): Promise<Rows> {
    return this.#runIn(this.#scopes.getStore(), statement, caller);
  }

  /** Runs `work` with a query builder that stays bound to the transaction. */
  transaction<Result>(work: Work<Result>, options: TransactionOptions = {}): Promise<Result> {
    return this.atomically(() => {
      const scope = this.#scopes.getStore();
      const run = (statement: Statement) => this.#runIn(scope, statement, options.caller);
      return work(queryBuilder(this.dialect, run));
    }, options);
  }

  async atomically<Result>(
    work: () => Promise<Result>,
    { caller, abandoned }: TransactionOptions = {},
  ): Promise<Result> {
    const parent = this.#scopes.getStore()?.current();
    if (parent) return this.#savepoint(parent, work);
    const session = await this.#engine.begin(caller);
    const scope = new Scope(session);
    const result = await this.#within(scope, work, abandoned).catch(async (error: unknown) => {
      // A rollback fails only with its connection, which undoes the transaction just as well.
      await session.end('rollback').catch(() => {});
      throw error;
    });
    await session.end('commit').catch(this.health.observe);
    for (const callback of scope.onCommit) callback();
    return result;
  }

  backUp(path: string): Promise<void> {
    return this.#engine.backUp(path);
  }

  async close(): Promise<void> {
    clearTimeout(this.#stopTracking);
    await this.#engine.close();
    this.#scopes.disable();
  }

  async #runIn(scope: Scope | undefined, statement: Statement, caller?: string): Promise<Rows> {
    // PostgreSQL refuses such text and libsql cuts it short. It comes from a caller if from anyone.
    if (statement.parameters?.some((value) => typeof value === 'string' && value.includes('\0'))) {
      throw new ToolError('INVALID_REQUEST', 'Text must not contain the character U+0000.');
    }
    const session = scope?.current()?.session;
    const rows = session ? session.run(statement) : this.#engine.run(statement, caller);
    return rows.catch(this.health.observe);
  }

  #savepoint<Result>(parent: Scope, work: () => Promise<Result>): Promise<Result> {
    const control = (sql: string) => this.#runIn(parent, { sql });
    const result = parent.lastChild.then(async () => {
      await control('savepoint nested');
      try {
        return await this.#within(new Scope(parent.session, parent), work);
      } catch (error) {
        await control('rollback to savepoint nested');
        throw error;
      } finally {
        await control('release savepoint nested');
      }
    });
    parent.lastChild = result.catch(() => {});
    return result;
  }

  async #within<Result>(
    scope: Scope,
    work: () => Promise<Result>,
    abandoned?: Promise<never>,
  ): Promise<Result> {
    this.#running++;
    const working = this.#scopes
      .run(scope, async () => work())
      .finally(() => {
        this.#running--;
        this.#stopTracking.refresh();
      });
    try {
      const result = await (abandoned ? Promise.race([abandoned, working]) : working);
      scope.state = 'committed';
      return result;
    } catch (error) {
      scope.state = 'rolled back';
      throw error;
    }
  }
}
