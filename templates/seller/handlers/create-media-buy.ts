import { createMediaBuy } from '../generated/tools/create-media-buy.js';
import { ensureAccount } from '../src/accounts/store.js';
import { approve, queueApproval } from '../src/buys/approvals.js';
import { confirmBuy } from '../src/buys/confirm.js';
import { planBuy } from '../src/buys/plan.js';
import { offerFor } from '../src/catalogue/offer.js';

export default createMediaBuy.implement(async (request, context) => {
  const offer = await offerFor(context);
  const buy = planBuy(request, offer, context);
  const needsApproval = buy.lines.some((line) => line.needsApproval);
  // A test needs a task to get a webhook from, and has no operator to end it.
  const isWebhookTest =
    request.push_notification_config?.operation_id !== undefined &&
    buy.lines.every((line) => offer.isSeeded(line.package.product_id));

  return context.commit(async (db) => {
    await ensureAccount(db, context.account);
    if (!needsApproval && !isWebhookTest) return confirmBuy(context, buy, context.caller.id);

    const task = context.submit({ message: 'The order is waiting for approval.' });
    await queueApproval(db, task.task_id, buy);
    if (isWebhookTest) await approve(context, task.task_id);
    return task;
  });
});
