import { createMediaBuy, type CreateMediaBuyRequest } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { admitInline, storeInline } from '../buys/inline-creatives.js';
import { placeOrder, type PlannedOrder } from '../buys/place.js';
import { planBuy } from '../buys/plan.js';
import { confirmationOf } from '../buys/replies.js';
import type { BuyerCall } from '../model/order.js';
import { planAllocation } from '../proposals/allocations.js';
import { planProposal } from '../proposals/accept.js';

export default createMediaBuy.implement(async (request, context) => {
  const order = await planOrder(request, context);
  return placeOrder({ ...order, tool: 'create_media_buy', replyOf: confirmationOf }, context);
});

async function planOrder(request: CreateMediaBuyRequest, call: BuyerCall): Promise<PlannedOrder> {
  const allocated = await planAllocation(request, call);
  if (allocated) return allocated;
  if (request.proposal_id !== undefined) return planProposal(request, call);
  const packages =
    request.packages ?? refuse('INVALID_REQUEST', 'A buy needs packages.', 'packages');
  const offer = await call.services.rules.offerFor(call);
  const buy = planBuy({ ...request, packages }, { account: call.account, offer, call });
  const inline = await admitInline({ packages }, offer, call);
  return { buy, onTaken: () => storeInline(inline, buy, call) };
}
