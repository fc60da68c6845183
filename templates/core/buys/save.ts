import type { Order } from '../model/ad-server.js';
import { replaceAssignments } from '../creatives/assignments.js';
import { servedIn } from '../creatives/named-formats.js';
import { libraryOf } from '../creatives/order-library.js';
import type { Seller } from '../model/services.js';
import { now } from '../base/time.js';
import { flightOf, hasApprovedCreative, type MediaBuy } from '../model/buy.js';
import { hasEnded } from './status.js';
import { writeBuy } from './store.js';
import type { Creative } from '../model/creative.js';

const TOO_LARGE =
  "The buy's creatives are too large together. Remove some, or link to their files.";

/**
 * The one way in which a buy changes: its creatives are reviewed, its status and revision move on,
 * and the ad server is told. Call it in a transaction that holds the lock on the buy's scope, so
 * that the ad server sees changes in the order in which they are stored.
 */
export async function saveBuy(
  seller: Seller,
  buy: MediaBuy,
  change: { actor: string; action: string },
): Promise<void> {
  const { db, services } = seller;
  const isReleased = buy.status === 'canceled' || buy.status === 'rejected';
  for (const line of buy.lines) {
    if (isReleased || line.package.canceled) delete line.package.creative_assignments;
  }
  const { creatives: library, leftOut } = await libraryOf(db, buy);
  for (const line of buy.lines) {
    line.reviews = (line.package.creative_assignments ?? []).map(({ creative_id }) =>
      leftOut.has(creative_id)
        ? { creative_id, approval_status: 'rejected', rejection_reason: TOO_LARGE }
        : services.rules.reviewFor(line, creative_id, library.get(creative_id)),
    );
  }

  buy.updatedAt = now();
  buy.status = services.rules.statusAt(buy, buy.updatedAt);
  buy.revision += 1;
  await writeBuy(seller, buy, { ...change, revision: buy.revision, timestamp: buy.updatedAt });
  await replaceAssignments(db, buy);
  await services.adServers[buy.sandbox ? 'sandbox' : 'live'].putOrder(orderOf(buy, library));
}

function orderOf(buy: MediaBuy, library: Map<string, Creative>): Order {
  const isRunning = !buy.paused && !hasEnded(buy);
  return {
    scope: buy.scope,
    mediaBuyId: buy.id,
    brand: buy.brand,
    poNumber: buy.poNumber,
    agencyEstimateNumber: buy.agencyEstimateNumber,
    advertiserIndustry: buy.advertiserIndustry,
    lineItems: buy.lines.map((line) => ({
      package: line.package,
      pricing: line.pricing,
      flight: flightOf(line, buy),
      isEnabled: isRunning && !line.package.paused && hasApprovedCreative(line),
      creatives: line.reviews
        .filter((review) => review.approval_status === 'approved')
        .map((review) => servedIn(line, library.get(review.creative_id)!)),
    })),
  };
}
