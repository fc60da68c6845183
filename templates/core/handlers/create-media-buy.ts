import { createMediaBuy } from '../../tools/create-media-buy.js';
import { ensureAccount } from '../accounts/store.js';
import { approve, queueApproval } from '../buys/approvals.js';
import { confirmBuy } from '../buys/confirm.js';
import { planBuy } from '../buys/plan.js';
import { awaitsApproval } from '../model/buy.js';

export default createMediaBuy.implement(async (request, context) => {
  const { rules } = context.services;
  const buy = planBuy(request, await rules.offerFor(context), context);
  const needsApproval = awaitsApproval(buy);
  const isTask = needsApproval || rules.answersWithTask(buy, request);

  return context.commit(async (db) => {
    await ensureAccount(db, context.account);
    if (!isTask) return confirmBuy(context, buy, context.caller.id);

    const task = context.submit({ message: 'The order is waiting for approval.' });
    await queueApproval(db, task.task_id, buy);
    if (!needsApproval) await approve(context, task.task_id);
    return task;
  });
});
