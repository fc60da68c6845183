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

  let timeoutMs: number | undefined;

  /** Keep-alive does not notice a connection that goes silent while a statement is being sent. */
  function query(connection: pg.Pool | pg.PoolClient, { sql, parameters = [] }: Statement) {
    const config = { text: sql, values: [...parameters], query_timeout: timeoutMs };
    return connection.query(config);
  }

  async function run(connection: pg.Pool | pg.PoolClient, statement: Statement): Promise<Rows> {
    const { rows, rowCount } = await query(connection, statement);
    return { rows, numAffectedRows: BigInt(rowCount ?? 0) };
  }

  return {
    dialect: 'postgres',
    run: (statement) => run(pool, statement),
    limitStatements: (limitMs) => void (timeoutMs = limitMs),
    async begin() {
      const client = await pool.connect();
      const control = (sql: string) =>
        query(client, { sql }).catch((error: Error) => {
          client.release(error);
          throw error;
        });
      // PostgreSQL gives up too, or each abandoned wait for a lock would keep one of its processes.
      await control(timeoutMs ? `${BEGIN}; set local statement_timeout = ${timeoutMs}` : BEGIN);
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
