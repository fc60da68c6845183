import type { Kysely } from 'kysely';

/**
 * The seller's own tables, as kysely row types. Declare them once:
 * `declare module 'adcp-codegen/runtime' { interface Tables { media_buys: MediaBuyRow } }`.
 */
export interface Tables {}

/** A kysely instance. Transactions come from the runtime, which also owns the connections. */
export type Database<Schema = Tables> = Omit<
  Kysely<Schema>,
  'transaction' | 'startTransaction' | 'connection' | 'destroy'
>;

export type Dialect = 'sqlite' | 'postgres';

/** Steps by name. Each runs once, in a transaction, in the order of their names. */
export type Migrations = Readonly<
  Record<string, (db: Database, dialect: Dialect) => Promise<unknown>>
>;
