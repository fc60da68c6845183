// The least seller that uses every durable part: its own rows, keyed replies, tasks and webhooks.
import { randomUUID } from 'node:crypto';
import { createAdcpServer } from 'adcp-codegen/runtime/internal';
import type { AdcpServerOptions, Database, Migrations, SellerState } from 'adcp-codegen/runtime';
import { spec } from '../../../generated/spec.js';
import { createMediaBuy } from '../../../generated/tools/create-media-buy.js';
import { getAdcpCapabilities } from '../../../generated/tools/get-adcp-capabilities.js';
import { getTaskStatus } from '../../../generated/tools/get-task-status.js';

export interface Buy {
  media_buy_id: string;
  po_number: string;
  caller_id: string;
  task_id: string | null;
  is_waiting: number;
}

/** No column is unique but the random id, so only the runtime keeps a buy from being made twice. */
export const migrations: Migrations = {
  '001-buys': (db) =>
    db.schema
      .createTable('buys')
      .addColumn('media_buy_id', 'text', (column) => column.primaryKey())
      .addColumn('po_number', 'text')
      .addColumn('caller_id', 'text')
      .addColumn('task_id', 'text')
      .addColumn('is_waiting', 'integer')
      .execute(),
};

export const withBuys = (db: Database) => db as unknown as Database<{ buys: Buy }>;

const confirmed = (id: string) => ({
  media_buy_id: id,
  confirmed_at: new Date().toISOString(),
  revision: 1,
  packages: [],
});

/** A buy with a webhook waits for approval. Any other is confirmed at once. */
const handler = createMediaBuy.implement((request, context) =>
  context.commit(async (db) => {
    const task = request.push_notification_config && context.submit();
    const buy: Buy = {
      media_buy_id: randomUUID(),
      po_number: request.po_number ?? '',
      caller_id: context.caller.id,
      task_id: task?.task_id ?? null,
      is_waiting: task ? 1 : 0,
    };
    await withBuys(db).insertInto('buys').values(buy).execute();
    return task ?? confirmed(buy.media_buy_id);
  }),
);

/** Every replica runs this, so they race for the same tasks. */
export async function approveWaiting(state: SellerState): Promise<void> {
  const waiting = withBuys(state.db).selectFrom('buys').selectAll().where('is_waiting', '=', 1);
  for (const { media_buy_id, caller_id, task_id } of await waiting.execute()) {
    await state.transaction(async (db) => {
      const { numUpdatedRows } = await withBuys(db)
        .updateTable('buys')
        .set({ is_waiting: 0 })
        .where((buy) => buy.and({ media_buy_id, is_waiting: 1 }))
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) return;
      const task = { callerId: caller_id, taskId: task_id! };
      await state.tasks.complete(task, createMediaBuy, confirmed(media_buy_id));
    });
  }
}

export function createSeller(options: AdcpServerOptions) {
  const definition = {
    spec,
    tools: [getAdcpCapabilities, getTaskStatus],
    handlers: { 'seller.ts': handler },
  };
  return createAdcpServer(definition, { migrations, ...options });
}

export function buyRequest(poNumber: string, webhookUrl?: string) {
  return {
    idempotency_key: `idempotency-key-${poNumber}`,
    po_number: poNumber,
    account: { account_id: 'account' },
    brand: { domain: 'brand.example' },
    start_time: 'asap',
    end_time: '2099-01-01T00:00:00Z',
    packages: [{ product_id: 'product', pricing_option_id: 'cpm', budget: 1000 }],
    ...(webhookUrl && { push_notification_config: { url: webhookUrl, operation_id: poNumber } }),
  };
}
