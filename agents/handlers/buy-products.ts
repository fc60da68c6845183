import { isDeepStrictEqual } from 'node:util';
import { buyProducts, type BuyProductsRequest, type CommercialTerms } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { digest } from '../base/ids.js';
import { checkSize } from '../buys/checks.js';
import { placeOrder } from '../buys/place.js';
import { planBuy } from '../buys/plan.js';
import { commitmentOf } from '../buys/replies.js';
import { checkVersions, versionsOf } from '../discovery/feed.js';
import type { Account } from '../model/account.js';
import type { BuyOrder } from '../model/order.js';
import type { AcceptedProposal } from '../model/proposal.js';
import { markAccepted } from '../proposals/store.js';
import { digestOf, termsOf } from '../proposals/terms.js';

export default buyProducts.implement(async (request, call) => {
  const { account } = call;
  const offer = await call.services.rules.offerFor(call);
  checkVersions(request, offer);

  const buy = planBuy(orderOf(request, account), { account, offer, call }, 'purchases');
  const { feed_version, pricing_version } = versionsOf(offer);
  const terms = termsOf(buy, {
    source_feed_version: feed_version,
    source_pricing_version: pricing_version,
  });
  checkPublishedTerms(request, terms);
  const accepted: AcceptedProposal = {
    proposal_id: `prop_${digest(buy.id)}`,
    proposal_kind: 'new_media_buy',
    proposal_status: 'accepted',
    media_buy_id: buy.id,
    opportunity_id: request.opportunity?.opportunity_id,
    accepted_at: buy.createdAt,
    name: buy.name ?? `Direct purchase for ${buy.brand.domain}`,
    commercial_terms: terms,
    terms_digest: digestOf(terms),
  };
  buy.accepted = accepted;
  checkSize(buy);
  const onTaken = () => markAccepted(call, accepted);
  return placeOrder({ buy, onTaken, tool: 'buy_products', replyOf: commitmentOf }, call);
});

function orderOf(request: BuyProductsRequest, account: Account): BuyOrder {
  return {
    ...request,
    brand: request.brand ?? account.brand,
    po_number: request.purchase_order_ref,
    // A direct purchase takes these from the product. What the buyer states is compared afterwards.
    packages: request.purchases.map(({ measurement_terms: _stated, ...purchase }) => purchase),
  };
}

function checkPublishedTerms({ purchases }: BuyProductsRequest, terms: CommercialTerms): void {
  for (const [index, stated] of purchases.entries()) {
    for (const key of ['pricing', 'measurement_terms', 'performance_standards'] as const) {
      if (stated[key] === undefined || isDeepStrictEqual(stated[key], terms.purchases[index]![key]))
        continue;
      const field = `purchases[${index}].${key}`;
      refuse('TERMS_REJECTED', 'This differs from the published offer.', field);
    }
  }
}
