import type { Migrations } from 'adcp-codegen/runtime';
import { sql } from 'kysely';
import { index, table } from './builders.js';

/** The steps of 0.1.0 and 0.2.0. */
export const releasedMigrations: Migrations = {
  '001-accounts': async (db) => {
    await table(db, 'locks', ['name']).execute();
    await table(db, 'accounts', ['caller_id', 'id'], ['natural_key', 'status', 'body'])
      .addColumn('sandbox', 'integer', (column) => column.notNull())
      .addUniqueConstraint('accounts_natural_key', ['caller_id', 'natural_key'])
      .execute();
  },

  '002-media-buys': async (db) => {
    const columns = ['scope', 'position', 'status', 'due_status', 'end_time', 'body'];
    await table(db, 'media_buys', ['caller_id', 'id'], columns)
      .addColumn('due_at', 'text')
      .execute();
    await index(db, 'media_buys', ['scope', 'status', 'position']);
    await index(db, 'media_buys', ['caller_id', 'status', 'position']);
    await index(db, 'media_buys', ['caller_id', 'due_at']);

    await table(db, 'media_buy_history', [], ['caller_id', 'media_buy_id', 'body'])
      .addColumn('revision', 'integer', (column) => column.notNull())
      .addPrimaryKeyConstraint('media_buy_history_key', ['caller_id', 'media_buy_id', 'revision'])
      .execute();
    await table(db, 'approvals', ['task_id'], ['created_at', 'body']).execute();
    await table(db, 'feedback', [], ['caller_id', 'media_buy_id', 'created_at', 'body']).execute();
  },

  '003-creatives': async (db) => {
    const columns = ['caller_id', 'position', 'status', 'name', 'format', 'tags'];
    const dates = ['created_at', 'updated_at'];
    await table(db, 'creatives', ['scope', 'id'], [...columns, ...dates, 'body']).execute();
    await index(db, 'creatives', ['scope', 'position', 'status']);
    await index(db, 'creatives', ['scope', 'name', 'position']);
    await index(db, 'creatives', ['scope', 'updated_at', 'position']);
    await index(db, 'creatives', ['caller_id', 'position', 'status']);

    const key = ['scope', 'media_buy_id', 'package_id', 'creative_id'];
    await table(db, 'assignments', key, ['assigned_at']).execute();
    await index(db, 'assignments', ['scope', 'creative_id', 'assigned_at']);
  },

  '004-simulation': async (db) => {
    await table(db, 'simulated_orders', ['scope', 'media_buy_id'], ['body']).execute();
    await table(db, 'sandbox_fixtures', ['caller_id'], ['body']).execute();
  },

  '005-creative-counts': async (db) => {
    const key = ['caller_id', 'scope', 'status'] as const;
    await table(db, 'creative_counts', [...key])
      .addColumn('count', 'integer', (column) => column.notNull())
      .execute();
    const counts = db
      .selectFrom('creatives')
      .select(key)
      .select(db.fn.countAll().as('count'))
      .groupBy(key);
    await db
      .insertInto('creative_counts')
      .columns([...key, 'count'])
      .expression(counts)
      .execute();
  },

  '006-buys-by-creative': (db) =>
    index(db, 'assignments', ['scope', 'creative_id', 'media_buy_id']),

  '007-proposals': async (db) => {
    await table(
      db,
      'proposals',
      ['caller_id', 'id'],
      ['state', 'created_at', 'expires_at', 'body'],
    ).execute();
    await index(db, 'proposals', ['caller_id', 'state', 'created_at']);
  },
};

/**
 * Older buys do not say which ad server has them. Those that the simulator knows stay on it, unless
 * the seller has a real one by now, which may have been sent them since.
 */
export function markSimulatedBuys(hasAdServer: boolean): Migrations {
  const isOnSimulator = sql`exists (select 1 from simulated_orders
    where simulated_orders.scope = media_buys.scope and media_buy_id = media_buys.id)`;
  const flag = hasAdServer
    ? sql`'false'`
    : sql`case when ${isOnSimulator} then 'true' else 'false' end`;
  const body = sql<string>`'{"simulated":' || ${flag} || ',' || substr(body, 2)`;
  return { '008-simulated-buys': (db) => db.updateTable('media_buys').set({ body }).execute() };
}
