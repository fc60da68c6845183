import { AdcpError, type Database, type Job, type TaskKey } from 'adcp-codegen/runtime';
import { DAY_MS, plus } from '../base/calendar.js';
import { moneyText } from '../base/money.js';
import { earlier, now } from '../base/time.js';
import { release } from '../db/ledger-rows.js';
import { storableId } from '../db/tables.js';
import { countedRows } from '../ledger/store.js';
import { type MediaBuy, totalBudget } from '../model/buy.js';
import { entriesOf } from '../model/ledger.js';
import type { Change, ChangeTool, OrderTool } from '../model/order.js';
import type { Seller } from '../model/services.js';
import { tellStaff } from '../staff/tell.js';

/* An order, or a change to a buy, waits here at the prices of its day until a person decides. */

export interface Approval {
  taskId: string;
  tool: OrderTool | ChangeTool;
  /** As it would be. */
  buy: MediaBuy;
  /** For a change: the buy when it was asked for, and the ids of the packages that it touches. */
  before?: MediaBuy;
  touched?: string[];
  /** The buyer's. */
  release?: string;
  createdAt: string;
  /** Absent in old rows, which wait without end. */
  expiresAt?: string;
}

/** An old row holds only the buy. */
type Body = MediaBuy & { approval?: Omit<Approval, 'taskId' | 'buy' | 'createdAt'> };

declare module 'adcp-codegen/runtime' {
  interface OutboxPayloads {
    approval_expiry: TaskKey;
  }
}

const WAIT_MS = 7 * DAY_MS;

export function expiryOfWait(buy: MediaBuy): string {
  return earlier(plus(now(), WAIT_MS), buy.flight.end);
}

export async function storeApproval(seller: Seller, waiting: Approval): Promise<void> {
  const { taskId, buy, createdAt, ...approval } = waiting;
  const { callerId } = buy;
  await seller.db
    .insertInto('approvals')
    .values({
      task_id: taskId,
      created_at: createdAt,
      changed_buy: waiting.before ? buy.id : null,
      body: JSON.stringify({ ...buy, approval } satisfies Body),
    })
    .execute();
  const due = { dueAt: new Date(waiting.expiresAt!), caller: callerId };
  await seller.outbox.put('approval_expiry', taskId, { callerId, taskId }, due);
  if (buy.sandbox) return;
  const what = `${waiting.before ? 'A change to a buy' : 'An order'} for ${buy.brand.domain}`;
  await tellStaff(seller, {
    key: `approval/${taskId}`,
    text: `${what} from ${callerId} waits for approval: ${moneyText(totalBudget(buy), buy.currency)}.`,
    path: `/orders/${taskId}`,
  });
}

/** Oldest first. */
export async function listApprovals(db: Database, limit?: number): Promise<Approval[]> {
  const rows = await db
    .selectFrom('approvals')
    .selectAll()
    .orderBy('created_at')
    .$if(limit !== undefined, (query) => query.limit(limit!))
    .execute();
  return rows.map(parse);
}

export async function findApproval(db: Database, taskId: string): Promise<Approval | undefined> {
  const query = db.selectFrom('approvals').selectAll().where('task_id', '=', storableId(taskId));
  const row = await query.executeTakeFirst();
  return row && parse(row);
}

/** Of two who decide at once, only one gets it. Its hold is the caller's to release or take over. */
export async function takeApproval(seller: Seller, taskId: string): Promise<Approval | undefined> {
  const row = await seller.db
    .deleteFrom('approvals')
    .where('task_id', '=', storableId(taskId))
    .returningAll()
    .executeTakeFirst();
  if (row) await seller.outbox.cancel('approval_expiry', taskId);
  return row && parse(row);
}

/** Ends the task without booking, and frees what it held. Gives nothing if it no longer waits. */
export function closeApproval(
  seller: Seller,
  taskId: string,
  error: AdcpError,
  status: 'rejected' | 'canceled' | 'failed',
): Promise<Approval | undefined> {
  return seller.transaction(async (db) => {
    const approval = await takeApproval(seller, taskId);
    if (!approval) return undefined;
    const { callerId } = approval.buy;
    await release(db, callerId, [taskId]);
    await seller.tasks.fail({ callerId, taskId }, error, status);
    return approval;
  });
}

/** A change was asked of terms that no longer stand. Call it under the lock on the buy's scope. */
export async function dropWaitingChange(
  seller: Seller,
  buy: MediaBuy,
  isOutdated: (waiting: Approval) => boolean = () => true,
): Promise<void> {
  const query = seller.db.selectFrom('approvals').selectAll().where('changed_buy', '=', buy.id);
  for (const waiting of (await query.execute()).map(parse)) {
    const { taskId, buy: changed } = waiting;
    if (changed.callerId !== buy.callerId || !isOutdated(waiting)) continue;
    const message = 'A later change to the buy has taken its place.';
    await closeApproval(seller, taskId, new AdcpError('INVALID_STATE', message), 'canceled');
  }
}

/** An approval must not lift a pause that the buyer has asked for since. */
export async function dropWaitingResume(seller: Seller, buy: MediaBuy, change: Change) {
  const ids = (change.packages ?? []).flatMap((each) => (each.paused ? each.package_id : []));
  if (!change.paused && ids.length === 0) return;
  const pausesIn = ({ paused, lines }: MediaBuy) => [
    change.paused && paused,
    ...lines.map(({ package: item }) => ids.includes(item.package_id) && item.paused),
  ];
  await dropWaitingChange(seller, buy, ({ before, buy: asked }) => {
    const kept = pausesIn(asked);
    return pausesIn(before!).some((was, index) => was && !kept[index]);
  });
}

export const expiryJob: Job<TaskKey> = {
  maxCallsPerCaller: 1,
  run: ({ taskId }, context) =>
    context.commit(async () => {
      const message = 'The seller did not decide in time. Nothing was booked. You may ask again.';
      await closeApproval(context, taskId, new AdcpError('PRODUCT_EXPIRED', message), 'failed');
    }),
};

/** A waiting order of the same buyer and brand, for one of the same products at the same time. */
export async function likeOrder(seller: Seller, buy: MediaBuy): Promise<string | undefined> {
  const products = entriesOf(buy).map((entry) => entry.productId);
  if (products.length === 0) return undefined;
  const row = await countedRows(seller)
    .select('holder')
    .where((eb) => eb.and({ caller_id: buy.callerId, kind: 'waiting', brand: buy.brand.domain }))
    .where('media_buy_id', '<>', buy.id)
    .where('product_id', 'in', products)
    .where('end_time', '>', buy.flight.start)
    .where('start_time', '<', buy.flight.end)
    .limit(1)
    .executeTakeFirst();
  return row?.holder;
}

function parse(row: { task_id: string; created_at: string; body: string }): Approval {
  const { approval, ...buy } = JSON.parse(row.body) as Body;
  const tool = buy.orderedWith ?? 'create_media_buy';
  return { tool, ...approval, taskId: row.task_id, createdAt: row.created_at, buy };
}
