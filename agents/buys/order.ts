import { servedIn } from '../creatives/named-formats.js';
import { libraryOf } from '../creatives/order-library.js';
import type { Order } from '../model/ad-server.js';
import { flightOf, hasApprovedCreative, type MediaBuy } from '../model/buy.js';
import type { Creative } from '../model/creative.js';
import type { Seller } from '../model/services.js';
import { hasEnded } from './status.js';
import { catalogueIdOf } from '../base/ids.js';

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
  }
  return library;
}

/** What the ad server should have. */
export function orderOf(buy: MediaBuy, library: Map<string, Creative>): Order {
  const isRunning = !buy.paused && !hasEnded(buy);
  return {
    scope: buy.scope,
    mediaBuyId: buy.id,
    revision: buy.revision,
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
      isEnabled: isRunning && !line.package.paused && hasApprovedCreative(line),
      creatives: line.reviews
        .filter((review) => review.approval_status === 'approved')
        .map((review) => servedIn(line, library.get(review.creative_id)!)),
    })),
  };
}
