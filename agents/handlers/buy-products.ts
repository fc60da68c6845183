import { isDeepStrictEqual } from 'node:util';
import {
  buyProducts,
  type BuyProductsRequest,
  type CommercialTerms,
  type CreateMediaBuyRequest,
} from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { digest } from '../base/ids.js';
import { checkSize } from '../buys/checks.js';
import { placeOrder } from '../buys/place.js';
import { planBuy } from '../buys/plan.js';
import { checkVersions, versionsOf } from '../discovery/feed.js';
import { commitmentOf, nameIn } from '../lifecycle/commitment.js';
import { digestOf, termsOf } from '../lifecycle/terms.js';
import type { BuyerCall } from '../model/release.js';
import { markAccepted } from '../proposals/store.js';
import { checkFields, listedFields } from '../requests/fields.js';

export default buyProducts.implement(async (request, context) => {
  checkFields('buy_products', request, context);
  checkFields('purchase', request.purchases, context, 'purchases');
  const offer = await context.services.rules.offerFor(context);
  checkVersions(request, offer);

  const buy = planBuy(orderOf(request, context), offer, context, 'purchases');
  const { feed_version, pricing_version } = versionsOf(offer);
  const terms = termsOf(buy, {
    source_feed_version: feed_version,
    source_pricing_version: pricing_version,
  });
  checkPublishedTerms(request, terms);
  buy.orderedWith = buyProducts.name;
  buy.accepted = {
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
  checkSize(buy);
  return placeOrder(
    { buy, onTaken: () => markAccepted(context, buy.accepted!) },
    request,
    context,
    commitmentOf,
  );
});

function orderOf(request: BuyProductsRequest, context: BuyerCall): CreateMediaBuyRequest {
  // A direct purchase takes these from the product. What the buyer states is compared afterwards.
  const packages = request.purchases.map((each) => ({
    ...listedFields('purchase', each, context),
    measurement_terms: undefined,
    performance_standards: undefined,
  }));
  const order = {
    ...listedFields('buy_products', request, context),
    packages,
    name: nameIn(request),
    brand: request.brand ?? context.account.brand,
    po_number: request.purchase_order_ref,
  };
  return order as CreateMediaBuyRequest;
}

function checkPublishedTerms({ purchases }: BuyProductsRequest, terms: CommercialTerms): void {
  for (const [index, stated] of purchases.entries()) {
    for (const key of ['pricing', 'measurement_terms', 'performance_standards'] as const) {
      if (stated[key] === undefined || isDeepStrictEqual(stated[key], terms.purchases[index]![key]))
        continue;
      refuse(
        'TERMS_REJECTED',
        'This differs from the published offer.',
        `purchases[${index}].${key}`,
      );
    }
  }
}
