import pg from 'pg';
import type { Engine, Rows, Statement } from './engine.js';

const CONNECT_TIMEOUT_MS = 5000;
const KEEP_ALIVE_MS = 10_000;
/** A replica that vanishes without closing its socket must not hold its row locks for ever. */
const BEGIN = "begin; set local idle_in_transaction_session_timeout = '5min'";

export function openPostgres(url: string): Engine {
  const types = new pg.TypeOverrides();
  // SQLite gives numbers for `bigint` columns and for `count(*)`, so this does too.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
    types,
  });
  // A lost connection also fails the query that next uses it. Unheard, it would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));

  return {
    dialect: 'postgres',
    run: (statement) => run(pool, statement),
    async begin() {
      const client = await pool.connect();
      const control = (sql: string) =>
        client.query(sql).catch((error: Error) => {
          client.release(error);
          throw error;
        });
      await control(BEGIN);
      return {
        run: (statement) => run(client, statement),
        async end(how) {
          const { command } = await control(how);
          client.release();
          // After a failed statement, PostgreSQL answers COMMIT by rolling back without an error.
          if (command.toLowerCase() !== how) {
            throw new Error('The transaction was rolled back, since a statement in it failed.');
          }
        },
      };
    },
    close: () => pool.end(),
  };
}

async function run(
  connection: pg.Pool | pg.PoolClient,
  { sql, parameters = [] }: Statement,
): Promise<Rows> {
  const { rows, rowCount } = await connection.query(sql, [...parameters]);
  return { rows, numAffectedRows: BigInt(rowCount ?? 0) };
}
