import type { GetMediaBuysResponse, PackageFields } from '../spec/index.js';
import { awaitsCreative } from '../buys/views.js';
import type { Line, MediaBuy } from '../model/buy.js';
import { resolveAges } from '../targeting/ages.js';
import type { AdcpContext } from 'adcp-codegen/runtime';
import { isBridged } from '../base/releases.js';
import { routedActions } from './commitment.js';

type BuyView = Partial<GetMediaBuysResponse['media_buys'][number]>;

export function summaryView(buy: MediaBuy) {
  return {
    name: buy.name,
    daily_budget_cap: buy.dailyBudgetCap,
    budget_cap_timezone: buy.budgetCapTimezone,
    pacing: buy.pacing,
    bidding: buy.bidding,
  } satisfies BuyView;
}

export function confirmationView({ accepted }: MediaBuy) {
  return { proposal_id: accepted?.proposal_id };
}

export function statusView(buy: MediaBuy, context: AdcpContext) {
  const { accepted } = buy;
  if (!accepted || isBridged(context.release)) return {};
  return {
    available_actions: routedActions(buy, context),
    accepted_proposal: accepted,
    accepted_proposal_id: accepted.proposal_id,
    accepted_proposal_terms_digest: accepted.terms_digest,
  } satisfies BuyView;
}

export function packageView(line: Line, buy: MediaBuy, buyerRelease = '') {
  const { bid_price, pacing, optimization_goals, targeting_overlay } = line.package;
  const { format_options: formats } = line.terms;
  const demographics =
    targeting_overlay?.demographics &&
    resolveAges(targeting_overlay.demographics, line.targeting ?? {});
  // A package shows a policy or the bid that it comes to, and earlier releases have no policies.
  const showsPolicy = (line.bidding ?? buy.bidding) && !isBridged(buyerRelease);
  return {
    daily_budget_cap: line.dailyBudgetCap,
    bidding: showsPolicy ? line.bidding : undefined,
    bid_price: showsPolicy ? undefined : bid_price,
    pacing,
    optimization_goals,
    targeting_resolution: demographics && { demographics },
    formats_to_provide: formats,
    formats_pending: formats && (awaitsCreative(line, buy) ? formats : []),
  } satisfies Partial<PackageFields>;
}
