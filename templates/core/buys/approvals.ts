import { type Account, AdcpError, type Database, type SellerState } from 'adcp-codegen/runtime';
import { createMediaBuy } from '../../tools/create-media-buy.js';
import { findAccount } from '../accounts/store.js';
import { refuse } from '../base/errors.js';
import type { Seller } from '../model/services.js';
import { now } from '../base/time.js';
import { confirmBuy } from './confirm.js';
import { flightOf, type MediaBuy } from '../model/buy.js';

type Operator = Seller & Pick<SellerState, 'tasks' | 'transaction'>;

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
export function approve(operator: Operator, taskId: string): Promise<MediaBuy> {
  return operator.transaction(async (db) => {
    const buy = await take(db, taskId);
    const account = await findAccount(db, buy.callerId, { id: buy.accountId });
    operator.services.rules.checkAccountStatus(account as Account, 'create_media_buy');
    if (buy.lines.some((line) => flightOf(line, buy).end <= now())) {
      refuse('INVALID_STATE', 'A package ended while the order waited. Reject the order.');
    }
    buy.createdAt = now();
    const reply = await confirmBuy(operator, buy, 'seller');
    await operator.tasks.complete({ callerId: buy.callerId, taskId }, createMediaBuy, reply);
    return buy;
  });
}

export function reject(operator: Operator, taskId: string, reason: string): Promise<void> {
  return operator.transaction(async (db) => {
    const { callerId } = await take(db, taskId);
    const error = new AdcpError('POLICY_VIOLATION', reason);
    await operator.tasks.fail({ callerId, taskId }, error, 'rejected');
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
