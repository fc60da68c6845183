import { type Account, AdcpError, type Database, type SellerState } from 'adcp-codegen/runtime';
import { createMediaBuy } from '../../generated/tools/create-media-buy.js';
import { checkStatus } from '../accounts/resolve.js';
import { findAccount } from '../accounts/store.js';
import { refuse } from '../errors.js';
import type { Seller } from '../services.js';
import { now } from '../time.js';
import { confirmBuy } from './confirm.js';
import { flightOf, type MediaBuy } from './model.js';

type Desk = Seller & Pick<SellerState, 'tasks' | 'transaction'>;

/** The buy waits here, at the prices of the day it was ordered, until a person decides. */
export async function queueApproval(db: Database, taskId: string, buy: MediaBuy): Promise<void> {
  await db
    .insertInto('approvals')
    .values({ task_id: taskId, created_at: buy.createdAt, body: JSON.stringify(buy) })
    .execute();
}

export async function listApprovals(db: Database) {
  const rows = await db.selectFrom('approvals').selectAll().orderBy('created_at').execute();
  return rows.map((row) => ({ taskId: row.task_id, buy: JSON.parse(row.body) as MediaBuy }));
}

/** Books the buy and completes the buyer's task, both or neither. */
export function approve(desk: Desk, taskId: string): Promise<MediaBuy> {
  return desk.transaction(async (db) => {
    const buy = await take(db, taskId);
    const account = await findAccount(db, buy.callerId, { id: buy.accountId });
    checkStatus(account as Account, 'create_media_buy');
    if (buy.lines.some((line) => flightOf(line, buy).end <= now())) {
      refuse('INVALID_STATE', 'A package ended while the order waited. Reject the order.');
    }
    buy.createdAt = now();
    const reply = await confirmBuy(desk, buy, 'seller');
    await desk.tasks.complete({ callerId: buy.callerId, taskId }, createMediaBuy, reply);
    return buy;
  });
}

export function reject(desk: Desk, taskId: string, reason: string): Promise<void> {
  return desk.transaction(async (db) => {
    const { callerId } = await take(db, taskId);
    const error = new AdcpError('POLICY_VIOLATION', reason);
    await desk.tasks.fail({ callerId, taskId }, error, 'rejected');
  });
}

/** Of two people who decide at once, only one gets the row. */
async function take(db: Database, taskId: string): Promise<MediaBuy> {
  const row = await db
    .deleteFrom('approvals')
    .where('task_id', '=', taskId)
    .returning('body')
    .executeTakeFirst();
  if (!row) refuse('REFERENCE_NOT_FOUND', `No buy is waiting under task ${taskId}.`);
  return JSON.parse(row.body) as MediaBuy;
}
