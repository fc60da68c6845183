import { findAccount } from '../accounts/store.js';
import { servedIn } from '../creatives/named-formats.js';
import { libraryOf } from '../creatives/order-library.js';
import { timezoneOf } from '../delivery/read.js';
import type { Account } from '../model/account.js';
import type { Order } from '../model/ad-server.js';
import { flightOf, isEnabled, type MediaBuy } from '../model/buy.js';
import type { Creative } from '../model/creative.js';
import type { Seller } from '../model/services.js';
import { catalogueIdOf, digest } from '../base/ids.js';

declare module '../model/buy.js' {
  interface Line {
    /** By id: content that the ad server refused. It serves the older content, if it has any. */
    refusedCreatives?: Record<string, { digest: string; reason: string; hasOlder: boolean }>;
  }
}

const TOO_LARGE =
  "The buy's creatives are too large together. Remove some, or link to their files.";

/** Reviews each package's creatives as they are now, in memory, and returns those creatives. */
export async function reviewCreatives(buy: MediaBuy, { db, services }: Seller) {
  const library = await libraryOf(db, buy);
  for (const line of buy.lines) {
    line.reviews = (line.package.creative_assignments ?? []).map(({ creative_id }) =>
      library.leftOut.has(creative_id)
        ? { creative_id, approval_status: 'rejected', rejection_reason: TOO_LARGE }
        : services.rules.reviewFor(line, creative_id, library.creatives.get(creative_id)),
    );
    for (const review of line.reviews) {
      const refused = line.refusedCreatives?.[review.creative_id];
      if (!refused || refused.hasOlder || review.approval_status !== 'approved') continue;
      if (refused.digest !== digest(servedIn(line, library.creatives.get(review.creative_id)!)))
        continue;
      review.approval_status = 'rejected';
      review.rejection_reason = refused.reason;
    }
  }
  return library;
}

/** What a real ad server should have. Pass the account if it may not be stored yet. */
export async function wantedOrder(seller: Seller, buy: MediaBuy, known?: Account): Promise<Order> {
  const { creatives } = await reviewCreatives(buy, seller);
  const account = known ?? (await findAccount(seller.db, buy.callerId, { id: buy.accountId }));
  return orderOf(buy, creatives, account);
}

export function orderOf(buy: MediaBuy, library: Map<string, Creative>, account?: Account): Order {
  // An account that a rule of your own resolves need not be in the core's table.
  const { brand = buy.brand, operator = brand.domain, billing = 'operator' } = account ?? {};
  return {
    scope: buy.scope,
    mediaBuyId: buy.id,
    revision: buy.revision,
    status: buy.status,
    buyer: buy.callerId,
    account: { id: buy.accountId, brand, operator, billing },
    brand: buy.brand,
    name: buy.name,
    poNumber: buy.poNumber,
    agencyEstimateNumber: buy.agencyEstimateNumber,
    advertiserIndustry: buy.advertiserIndustry,
    dailyBudgetCap: buy.dailyBudgetCap,
    budgetCapTimezone: buy.budgetCapTimezone,
    lineItems: buy.lines.map((line) => ({
      package: {
        ...line.package,
        product_id: line.package.product_id && catalogueIdOf(line.package.product_id),
      },
      dailyBudgetCap: line.dailyBudgetCap,
      pricing: line.pricing,
      flight: flightOf(line, buy),
      reportingTimezone: timezoneOf(line),
      isEnabled: isEnabled(line, buy),
      creatives: line.reviews
        .filter((review) => review.approval_status === 'approved')
        .map((review) => servedIn(line, library.get(review.creative_id)!)),
    })),
  };
}
