import type { Migrations } from 'adcp-codegen/runtime';
import { sql } from 'kysely';
import { table } from './builders.js';

declare module 'adcp-codegen/runtime' {
  interface Tables {
    /** What a real ad server holds of each buy. All but the key is JSON. */
    taken_orders: {
      media_buy_id: string;
      ids: string | null;
      serving: string | null;
      buy: string | null;
      order_body: string | null;
    };
    /** The lifetime figures that a real ad server last gave. */
    package_delivery: {
      caller_id: string;
      media_buy_id: string;
      package_id: string;
      impressions: number;
      spend: number;
      as_of: string;
      finalized_at: string | null;
      flag: string | null;
      /** JSON. */
      days: string;
    };
  }
}

export const deliveryMigrations: Migrations = {
  '009-taken-orders': async (db) => {
    await table(db, 'taken_orders', ['media_buy_id'])
      .addColumn('ids', 'text')
      .addColumn('serving', 'text')
      .addColumn('buy', 'text')
      .addColumn('order_body', 'text')
      .execute();
    // The ad server holds a buy as it is, unless an order for it still waits or was refused.
    await sql`insert into taken_orders (media_buy_id, ids, buy)
      select id, state, case when coalesce(sent.status, 'sent') = 'sent' then body end
      from media_buys left join adcp_outbox as sent on kind = 'ad_server_order' and key = id
      where true on conflict do nothing`.execute(db);
  },

  '010-package-delivery': async (db) => {
    const key = ['caller_id', 'media_buy_id', 'package_id'];
    await table(db, 'package_delivery', key, ['as_of', 'days'])
      .addColumn('impressions', 'double precision', (column) => column.notNull())
      .addColumn('spend', 'double precision', (column) => column.notNull())
      .addColumn('finalized_at', 'text')
      .addColumn('flag', 'text')
      .execute();
    await sql`create index package_delivery_flagged on package_delivery (as_of)
      where flag is not null`.execute(db);
  },

  // Reads what the buys that exist have delivered, for invoices and credit.
  '011-first-refresh': async (db, dialect) => {
    const object = sql.raw(dialect === 'sqlite' ? 'json_object' : 'json_build_object');
    const time = sql.lit(Date.now());
    await sql`insert into adcp_outbox (kind, key, caller, host, since, due_at, payload)
      select 'delivery_refresh', id || ' ' || caller_id, caller_id, '', ${time}, ${time},
        cast(${object}('callerId', caller_id, 'mediaBuyId', id) as text)
      from media_buys`.execute(db);
  },
};
