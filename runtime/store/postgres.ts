import pg from 'pg';
import { followClock } from './clock.js';
import type { Engine, Rows, Session, Statement } from './engine.js';
import { poolSettings } from './postgres-settings.js';
import { Turns } from './turns.js';

/** Row locks order our writers, and each must then see what the one before it wrote. */
const BEGIN = 'begin isolation level read committed';
const CLOCK = 'select floor(extract(epoch from clock_timestamp()) * 1000)::bigint as now';
const MIGRATION_IDLE_MS = 300_000;
const SERIALIZATION_FAILURE = '40001';
const PROBE_TIMEOUT_MS = 2000;
/** A full disk, an I/O error, and a server that takes no writes. */
const STORAGE_FAULTS = ['53100', '58030', '25006'];

function openPool(settings: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool(settings);
  // A lost connection also fails the query that next uses it. Unheard, it would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

export async function openPostgres(url: string): Promise<Engine> {
  const settings = await poolSettings(url);
  const pool = openPool(settings);
  const probePool = openPool({ ...settings, max: 1, query_timeout: PROBE_TIMEOUT_MS });
  const turns = new Turns(settings.max, settings.connectionTimeoutMillis);
  let timeoutMs: number | undefined;
  const readClock = async () => (await probePool.query<{ now: number }>(CLOCK)).rows[0]!.now;
  const stopClock = await followClock(readClock);

  /** Keep-alive does not notice a connection that goes silent while a statement is being sent. */
  function query(
    connection: pg.Pool | pg.PoolClient,
    { sql, parameters = [], postgres }: Statement,
  ) {
    const config = {
      ...(postgres as object),
      text: sql,
      values: [...parameters],
      query_timeout: timeoutMs,
    };
    return connection.query(config);
  }

  async function run(connection: pg.Pool | pg.PoolClient, statement: Statement): Promise<Rows> {
    const { rows, rowCount } = await query(connection, statement);
    return { rows, numAffectedRows: BigInt(rowCount ?? 0) };
  }

  /** Where the database's default is a stricter level, a lone statement can lose to another. */
  async function runAlone(statement: Statement): Promise<Rows> {
    try {
      return await run(pool, statement);
    } catch (error) {
      if ((error as pg.DatabaseError).code !== SERIALIZATION_FAILURE) throw error;
      const session = await begin();
      return session.run(statement).then(
        (rows) => session.end('commit').then(() => rows),
        (fault: unknown) => session.end('rollback').then(() => Promise.reject(fault)),
      );
    }
  }

  async function begin(): Promise<Session> {
    const client = await pool.connect();
    const control = (sql: string) =>
      query(client, { sql }).catch((error: Error) => {
        client.release(error);
        throw error;
      });
    // A replica that freezes must not keep its row locks for longer than a handler may. And
    // PostgreSQL gives up too, or each abandoned wait for a lock would keep one of its processes.
    await control(`${BEGIN};
      set local idle_in_transaction_session_timeout = ${timeoutMs ?? MIGRATION_IDLE_MS};
      set local statement_timeout = ${timeoutMs ?? 0}`);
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
  }

  const { host, port, database, ssl } = new pg.Client(settings);
  return {
    dialect: 'postgres',
    description:
      `PostgreSQL at ${host}:${port}/${database}, ` +
      `${ssl ? 'with' : 'without'} TLS, up to ${settings.max} connections`,
    async run(statement, caller) {
      const endTurn = await turns.take(caller);
      return runAlone(statement).finally(endTurn);
    },
    async begin(caller) {
      const endTurn = await turns.take(caller);
      const session = await begin().catch((error: unknown) => {
        endTurn();
        throw error;
      });
      return { ...session, end: (how) => session.end(how).finally(endTurn) };
    },
    probe: () => probePool.query('select 1'),
    isStorageFault: (code) => STORAGE_FAULTS.includes(code),
    backUp: () => Promise.reject(new Error('Back up PostgreSQL with pg_dump.')),
    limitStatements: (limitMs) => void (timeoutMs = limitMs),
    close() {
      stopClock();
      return pool.end().finally(() => probePool.end());
    },
  };
}
