import type { Database, Migrations } from 'adcp-codegen/runtime';
import type { ColumnDefinitionBuilder } from 'kysely';
import { now } from '../../base/time.js';
import type { MediaBuy } from '../../model/buy.js';
import { entriesOf } from '../../model/ledger.js';
import { insertEntries } from '../ledger-rows.js';
import { index, table } from './builders.js';

const BATCH = 100;
const required = (column: ColumnDefinitionBuilder) => column.notNull();

export const ledgerMigrations: Migrations = {
  '012-ledger': async (db) => {
    const texts = [
      'kind',
      'scope',
      'media_buy_id',
      'brand',
      'product_id',
      'start_time',
      'end_time',
    ];
    await table(db, 'ledger', ['caller_id', 'holder', 'package_id'], [...texts, 'currency'])
      .addColumn('category', 'text')
      .addColumn('expires_at', 'text')
      .addColumn('daily_impressions', 'double precision', required)
      .addColumn('owed', 'double precision', required)
      .addColumn('settles_from', 'text')
      .addColumn('simulated', 'integer', required)
      .execute();
    await index(db, 'ledger', ['product_id', 'end_time']);
    await index(db, 'ledger', ['caller_id', 'kind', 'settles_from']);
    await table(db, 'owed', [], ['caller_id', 'scope', 'currency'])
      .addColumn('simulated', 'integer', required)
      .addColumn('units', 'double precision', required)
      .addPrimaryKeyConstraint('owed_key', ['caller_id', 'currency', 'simulated', 'scope'])
      .execute();
    await table(db, 'credit', ['caller_id', 'currency'])
      .addColumn('credit_limit', 'double precision')
      .addColumn('paid', 'double precision', required)
      .execute();
    await enterRunningBuys(db);
    await enterWaitingOrders(db);
  },

  '013-changes': async (db) => {
    await db.schema.alterTable('approvals').addColumn('changed_buy', 'text').execute();
    await index(db, 'approvals', ['changed_buy']);
    await db.schema.alterTable('media_buy_history').addColumn('details', 'text').execute();
  },
};

/** Nothing is checked: what was sold stays sold. A buy that has ended is taken as paid. */
async function enterRunningBuys(db: Database): Promise<void> {
  const running = db
    .selectFrom('media_buys')
    .select(['caller_id', 'id', 'body'])
    .where('status', 'not in', ['completed', 'canceled', 'rejected'])
    .where('end_time', '>', now())
    .orderBy('caller_id')
    .orderBy('id')
    .limit(BATCH);
  let rows = await running.execute();
  while (rows.length > 0) {
    for (const { body } of rows) await insertEntries(db, entriesOf(JSON.parse(body) as MediaBuy));
    const { caller_id, id } = rows.at(-1)!;
    rows = await running
      .where((eb) => eb(eb.refTuple('caller_id', 'id'), '>', eb.tuple(caller_id, id)))
      .execute();
  }
}

async function enterWaitingOrders(db: Database): Promise<void> {
  for (const { task_id, body } of await db.selectFrom('approvals').selectAll().execute()) {
    const buy = JSON.parse(body) as MediaBuy;
    await insertEntries(db, entriesOf(buy, { kind: 'waiting', holder: task_id }));
  }
}
