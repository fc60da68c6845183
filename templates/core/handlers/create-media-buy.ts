import { createMediaBuy } from '../../tools/create-media-buy.js';
import { ensureAccount } from '../accounts/store.js';
import { book, queueApproval } from '../buys/approvals.js';
import { confirmBuy } from '../buys/confirm.js';
import { planBuy } from '../buys/plan.js';
import { awaitsApproval } from '../model/buy.js';
import { admitInline, storeInline } from '../buys/inline-creatives.js';
import { lock } from '../db/lock.js';
import { clearOrder } from '../buys/clearance.js';

export default createMediaBuy.implement(async (request, context) => {
  const { rules } = context.services;
  const offer = await rules.offerFor(context);
  const buy = planBuy(request, offer, context);
  const inline = await admitInline({ packages: request.packages }, offer, context);
  await clearOrder(buy, undefined, context.account, context);
  const needsApproval = awaitsApproval(buy);
  const isTask = needsApproval || rules.answersWithTask(buy, request);

  return context.commit(async (db) => {
    await ensureAccount(db, context.account);
    await lock(db, buy.scope);
    await storeInline(inline, buy, context);
    if (!isTask) return confirmBuy(context, buy, context.caller.id);

    const task = context.submit({ message: 'The order is waiting for approval.' });
    if (needsApproval) await queueApproval(db, task.task_id, buy);
    else await book(context, task.task_id, buy);
    return task;
  });
});
