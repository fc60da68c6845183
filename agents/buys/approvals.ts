import { type Account, AdcpError, type Database } from 'adcp-codegen/runtime';
import { createMediaBuy } from '../spec/index.js';
import { findAccount } from '../accounts/store.js';
import { refuse } from '../base/errors.js';
import type { Seller } from '../model/services.js';
import { now } from '../base/time.js';
import { bookBuy, confirmationOf } from './confirm.js';
import { flightOf, type MediaBuy } from '../model/buy.js';
import { clearOrder } from './clearance.js';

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
export async function approve(seller: Seller, taskId: string): Promise<MediaBuy> {
  // The order may have waited for days, so what was cleared then is asked again.
  const waiting = await find(seller.db, taskId);
  await clearOrder(waiting, undefined, await accountOf(waiting, seller), seller);
  return seller.transaction(async (db) => {
    const buy = await take(db, taskId);
    await accountOf(buy, seller);
    if (buy.lines.some((line) => flightOf(line, buy).end <= now())) {
      refuse('INVALID_STATE', 'A package ended while the order waited. Reject the order.');
    }
    buy.createdAt = now();
    buy.governanceContext = waiting.governanceContext;
    await book(seller, taskId, buy);
    return buy;
  });
}

/** Books the buy as the result of its task, in the current transaction. */
export async function book(seller: Seller, taskId: string, buy: MediaBuy): Promise<void> {
  await bookBuy(seller, buy);
  const key = { callerId: buy.callerId, taskId };
  if (buy.orderedWith) await seller.services.release.completeOrder!(key, buy, seller);
  else await seller.tasks.complete(key, createMediaBuy, confirmationOf(buy, seller));
}

export function reject(seller: Seller, taskId: string, reason: string): Promise<void> {
  return seller.transaction(async (db) => {
    const { callerId } = await take(db, taskId);
    const error = new AdcpError('POLICY_VIOLATION', reason);
    await seller.tasks.fail({ callerId, taskId }, error, 'rejected');
  });
}

/** Of two people who decide at once, only one gets the row. */
async function take(db: Database, taskId: string): Promise<MediaBuy> {
  const row = await db
    .deleteFrom('approvals')
    .where('task_id', '=', taskId)
    .returning('body')
    .executeTakeFirst();
  return parse(row, taskId);
}

async function find(db: Database, taskId: string): Promise<MediaBuy> {
  const query = db.selectFrom('approvals').select('body').where('task_id', '=', taskId);
  return parse(await query.executeTakeFirst(), taskId);
}

function parse(row: { body: string } | undefined, taskId: string): MediaBuy {
  if (!row) refuse('REFERENCE_NOT_FOUND', `No buy is waiting under task ${taskId}.`);
  return JSON.parse(row.body) as MediaBuy;
}

/** Throws unless the account may buy now. */
async function accountOf(buy: MediaBuy, { db, services }: Seller): Promise<Account> {
  const account = (await findAccount(db, buy.callerId, { id: buy.accountId }))!;
  services.rules.checkAccountStatus(account, 'create_media_buy');
  return account;
}
