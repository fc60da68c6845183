import type { CreateMediaBuyRequest, Pacing, PackageRequest } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { now } from '../base/time.js';
import type { Line, MediaBuy } from '../model/buy.js';
import type { BuyerCall, LineOrder } from '../model/release.js';
import { configurationOf, patched } from '../targeting/configured.js';
import { targetingTermsOf } from '../targeting/support.js';
import { bidUnder, checkPolicy } from './bidding.js';
import { setCap, setCapTimezone } from './caps.js';

/* What AdCP 3.2 lets a buyer say of a new buy, whichever tool it uses. */

export function startBuy(buy: MediaBuy, request: CreateMediaBuyRequest, context: BuyerCall): void {
  checkAllocation(request);
  checkPolicy(request.bidding, '');
  Object.assign(buy, { name: request.name, pacing: request.pacing, bidding: request.bidding });
  setCapTimezone(buy, request.budget_cap_timezone, context);
  setCap(buy, request.daily_budget_cap, { buy, path: '' }, context);
}

export function checkAllocation({
  budget_allocation,
}: {
  budget_allocation?: { mode: string };
}): void {
  if ((budget_allocation?.mode ?? 'fixed') === 'fixed') return;
  refuse('UNSUPPORTED_FEATURE', 'Give each package a budget of its own.', 'budget_allocation');
}

/** The ad server paces packages, so a buy has a pace only by all of them having it. */
export function paceOf(
  pacing: Pacing | undefined,
  buy: MediaBuy,
  path: string,
): Pacing | undefined {
  if (pacing && buy.pacing && pacing !== buy.pacing) {
    refuse('UNSUPPORTED_FEATURE', `The whole buy is paced ${buy.pacing}.`, `${path}pacing`);
  }
  return pacing ?? buy.pacing;
}

export function readPackage(request: PackageRequest, buy: MediaBuy, path: string): PackageRequest {
  const configuration = configurationOf(request.product_id, `${path}product_id`);
  if (configuration && configuration.expiresAt < now()) {
    refuse('PRODUCT_EXPIRED', 'Search for the product again.', `${path}product_id`);
  }
  return {
    ...request,
    pacing: paceOf(request.pacing, buy, path),
    targeting_overlay: patched(configuration?.targeting, request.targeting_overlay),
  };
}

export function finishLine(
  line: Line,
  { request, product, buy, path }: LineOrder,
  context: BuyerCall,
): void {
  line.targeting = targetingTermsOf(product);
  line.performanceStandards = product.performance_standards;
  setCap(line, request.daily_budget_cap, { buy, path }, context);

  checkPolicy(request.bidding, path);
  line.bidding = request.bidding;
  const policy = line.bidding ?? buy.bidding;
  if (!policy) return;
  if (request.bid_price !== undefined) {
    refuse(
      'AMBIGUOUS_BIDDING_POLICY',
      'The buy has a bidding policy. Use bidding here too.',
      `${path}bid_price`,
    );
  }
  line.package.bid_price = bidUnder(policy, line, path);
}
