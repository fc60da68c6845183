import type { CompiledQuery } from 'kysely';
import type { PostgresOptions } from './engine.js';
import type { Database } from './types.js';

interface QueryConfig extends PostgresOptions {
  text: string;
  values?: unknown[];
}

/** The part of node-postgres's client that an ORM queries through. */
export interface PostgresClient {
  query(
    query: string | QueryConfig,
    values?: unknown[],
  ): Promise<{ rows: unknown[]; rowCount: number | null }>;
}

const transactionControl = /^\s*(begin|start\s+transaction|commit|end|rollback|abort)\b/i;

/** A client for an ORM of your own. Its queries join the current transaction, as those of `db` do. */
export function postgresClient(db: Database): PostgresClient {
  return {
    async query(query, values) {
      const config: QueryConfig = typeof query === 'string' ? { text: query } : query;
      const { text: sql, rowMode, types } = config;
      // It would end the runtime's transaction early, or leave one open on a pooled connection.
      if (transactionControl.test(sql)) {
        throw new Error("Use context.transaction() or context.commit() in place of the ORM's own.");
      }
      const parameters = values ?? config.values ?? [];
      const compiled = {
        sql,
        parameters,
        query: { kind: 'RawNode' },
        postgres: { rowMode, types },
      };
      const { rows, numAffectedRows } = await db.executeQuery(compiled as unknown as CompiledQuery);
      return { rows, rowCount: Number(numAffectedRows) };
    },
  };
}
