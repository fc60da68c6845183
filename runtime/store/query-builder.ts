import { createRequire } from 'node:module';
import type * as KyselyModule from 'kysely';
import type { Rows, Statement } from './engine.js';
import type { Database, Dialect } from './types.js';

const require = createRequire(import.meta.url);

/**
 * A kysely instance that hands each compiled query to `run`. Loading kysely takes longer than the
 * rest of a server's start, so it waits for the first query. `require` keeps that synchronous.
 */
export function queryBuilder<Schema>(
  dialect: Dialect,
  run: (statement: Statement) => Promise<Rows>,
): Database<Schema> {
  const kysely = require('kysely') as typeof KyselyModule;
  const [Adapter, Compiler, Introspector] =
    dialect === 'sqlite'
      ? [kysely.SqliteAdapter, kysely.SqliteQueryCompiler, kysely.SqliteIntrospector]
      : [kysely.PostgresAdapter, kysely.PostgresQueryCompiler, kysely.PostgresIntrospector];

  const connection: KyselyModule.DatabaseConnection = {
    async executeQuery<Row>({
      sql,
      parameters,
      query,
      postgres,
    }: KyselyModule.CompiledQuery & Statement) {
      if (postgres && dialect !== 'postgres')
        throw new Error('postgresClient needs a postgres:// DATABASE_URL.');
      const isRead = query.kind === 'SelectQueryNode' || /^\s*select\b/i.test(sql);
      return (await run({ sql, parameters, isRead, postgres })) as KyselyModule.QueryResult<Row>;
    },
    streamQuery() {
      throw new Error('Queries cannot be streamed. Read them in pages.');
    },
  };
  const driver = Object.assign(new kysely.DummyDriver(), {
    acquireConnection: async () => connection,
    beginTransaction() {
      throw new Error(
        'Use context.transaction() or context.commit() in place of db.transaction().',
      );
    },
  });

  return new kysely.Kysely<Schema>({
    dialect: {
      createAdapter: () => new Adapter(),
      createDriver: () => driver,
      createIntrospector: (db) => new Introspector(db),
      createQueryCompiler: () => new Compiler(),
    },
  });
}
