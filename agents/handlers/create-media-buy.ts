import { createMediaBuy, type CreateMediaBuyRequest } from '../spec/index.js';
import { confirmationOf } from '../buys/confirm.js';
import { admitInline, storeInline } from '../buys/inline-creatives.js';
import { placeOrder } from '../buys/place.js';
import { planBuy } from '../buys/plan.js';
import type { BuyerCall, PlannedOrder } from '../model/release.js';

export default createMediaBuy.implement(async (request, context) =>
  placeOrder(await planOrder(request, context), request, context, confirmationOf),
);

async function planOrder(
  request: CreateMediaBuyRequest,
  context: BuyerCall,
): Promise<PlannedOrder> {
  const { rules, release } = context.services;
  if (request.proposal_id !== undefined && release.planProposal)
    return release.planProposal(request, context);
  const offer = await rules.offerFor(context);
  const buy = planBuy(request, offer, context);
  const inline = await admitInline({ packages: request.packages }, offer, context);
  return { buy, onTaken: () => storeInline(inline, buy, context) };
}
