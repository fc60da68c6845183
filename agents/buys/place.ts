import type { Submitted } from 'adcp-codegen/runtime';
import { ensureAccount } from '../accounts/store.js';
import { lock } from '../db/lock.js';
import { awaitsApproval, type MediaBuy } from '../model/buy.js';
import type { BuyerCall, PlannedOrder } from '../model/release.js';
import type { Rules } from '../model/rules.js';
import { book, queueApproval } from './approvals.js';
import { clearOrder } from './clearance.js';
import { bookBuy } from './confirm.js';

/** Clears a new buy, and books it or queues it for approval. Return the result as the reply. */
export async function placeOrder<Reply extends object>(
  order: PlannedOrder,
  request: Parameters<Rules['answersWithTask']>[1],
  context: BuyerCall,
  replyOf: (buy: MediaBuy, context: BuyerCall) => Reply,
): Promise<Reply | Submitted> {
  const { buy } = order;
  await clearOrder(buy, undefined, context.account, context);
  const needsApproval = awaitsApproval(buy);
  const isTask = needsApproval || context.services.rules.answersWithTask(buy, request);

  return context.commit(async (db) => {
    await ensureAccount(db, context.account);
    await lock(db, buy.scope);
    await order.onTaken?.();
    if (!isTask) {
      await bookBuy(context, buy, context.caller.id);
      return replyOf(buy, context);
    }
    const task = context.submit({ message: 'The order is waiting for approval.' });
    if (needsApproval) await queueApproval(db, task.task_id, buy);
    else await book(context, task.task_id, buy);
    return task;
  });
}
