import { createMediaBuy } from '../generated/tools/create-media-buy.js';
import { ensureAccount } from '../src/accounts/store.js';
import { approve, queueApproval } from '../src/buys/approvals.js';
import { confirmBuy } from '../src/buys/confirm.js';
import { planBuy } from '../src/buys/plan.js';
import { offerFor } from '../src/catalogue/offer.js';

export default createMediaBuy.implement(async (request, context) => {
  const buy = planBuy(request, await offerFor(context), context);
  const needsApproval = buy.lines.some((line) => line.needsApproval);
  // Only a task sends a webhook, and a sandbox is where buyers try out their receivers.
  const triesWebhook = buy.sandbox && request.push_notification_config?.operation_id !== undefined;

  return context.commit(async (db) => {
    await ensureAccount(db, context.account);
    if (!needsApproval && !triesWebhook) return confirmBuy(context, buy, context.caller.id);

    const task = context.submit({ message: 'The order is waiting for approval.' });
    await queueApproval(db, task.task_id, buy);
    if (!needsApproval) await approve(context, task.task_id);
    return task;
  });
});
