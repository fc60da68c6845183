import {
  type CanonicalMediaBuyAction,
  type Ext,
  type Impairment,
  type Package,
  isCanonicalMediaBuyAction,
} from '../spec/index.js';
import { withoutBank } from '../accounts/view.js';
import { formatIdsOf } from '../catalogue/formats.js';
import { unlessEmpty } from '../base/errors.js';
import { digest } from '../base/ids.js';
import { actionsView } from './actions.js';
import { kindSelectorOf } from './format-selection.js';
import {
  flightOf,
  hasApprovedCreative,
  type Line,
  type MediaBuy,
  totalBudget,
} from '../model/buy.js';
import { isBridged } from '../base/releases.js';
import { feeOf, totalFees } from '../model/fees.js';
import { resolveAges } from '../targeting/ages.js';
import { isQuoted } from './judge.js';
import { floorOf } from './prices.js';
import { hasEnded, hasStarted } from './status.js';
import type { Seller } from '../model/services.js';
import type { AdcpContext } from 'adcp-codegen/runtime';

/** The actions that take a new proposal once the seller has quoted for a buy. */
const REQUOTED_ACTIONS = ['increase_budget', 'update_targeting', 'add_packages'];

/** What every reply about a buy carries. */
export function summaryView(buy: MediaBuy, { services }: Seller) {
  return {
    media_buy_id: buy.id,
    name: buy.name,
    revision: buy.revision,
    currency: buy.currency,
    total_budget: totalBudget(buy),
    daily_budget_cap: buy.dailyBudgetCap,
    budget_cap_timezone: buy.budgetCapTimezone,
    pacing: buy.pacing,
    bidding: buy.bidding,
    invoice_recipient: withoutBank(buy.invoiceRecipient),
    ...actionsView(buy, services.rules),
    ext: extOf(buy),
  };
}

/** What a buyer must know of a buy, and no reply has a field for. */
export function extOf(buy: MediaBuy, more?: Ext): Ext | undefined {
  const fees = totalFees(buy);
  const ext = {
    ...(isPausedUnseen(buy) && { paused: true }),
    ...(buy.sellerPause && !hasEnded(buy) && { paused_by_seller: buy.sellerPause.reason }),
    ...(fees > 0 && { cancellation_fee: { amount: fees, currency: buy.currency } }),
    ...more,
  };
  return Object.keys(ext).length > 0 ? ext : undefined;
}

/** The spec's status shows a pause only once nothing else keeps the buy from running. */
export function isPausedUnseen(buy: MediaBuy): boolean {
  return buy.paused && !hasStarted(buy) && !hasEnded(buy);
}

/** A package in the replies to create and update. Outside a call there is no release. */
export function packageView(line: Line, buy: MediaBuy, release?: string): Package {
  const { package: item } = line;
  return {
    ...item,
    ...packageTerms(line, buy),
    ...bidOf(line, buy, release),
    format_ids_to_provide: awaitedFormats(line, buy),
  };
}

/** A buy in `get_media_buys`, but for its packages. */
export function statusView(buy: MediaBuy, context: AdcpContext) {
  const impairments = hasEnded(buy) ? [] : impairmentsOf(buy);
  const accepted = isBridged(context.release) ? undefined : buy.accepted;
  const summary = summaryView(buy, context);
  return {
    ...summary,
    available_actions: accepted ? routedActions(buy, context) : summary.available_actions,
    accepted_proposal: accepted,
    accepted_proposal_id: accepted?.proposal_id,
    accepted_proposal_terms_digest: accepted?.terms_digest,
    status: buy.status,
    health: impairments.length > 0 ? ('impaired' as const) : ('ok' as const),
    impairments,
    start_time: buy.flight.start,
    end_time: buy.flight.end,
    creative_deadline: context.services.rules.creativeDeadline(buy),
    confirmed_at: buy.createdAt,
    created_at: buy.createdAt,
    updated_at: buy.updatedAt,
    cancellation: buy.cancellation,
    rejection_reason: buy.rejectionReason,
    context: buy.context,
  };
}

/** A package in `get_media_buys`, which declares other fields than create and update do. */
export function packageStatusView(line: Line, buy: MediaBuy, { release }: AdcpContext) {
  const { package: item } = line;
  return {
    package_id: item.package_id,
    product_id: item.product_id,
    budget: item.budget,
    currency: buy.currency,
    impressions: item.impressions,
    pacing: item.pacing,
    format_ids: item.format_ids,
    format_option_refs: item.format_option_refs,
    ...kindSelectorOf(item),
    targeting_overlay: item.targeting_overlay,
    optimization_goals: item.optimization_goals,
    paused: item.paused ?? false,
    canceled: item.canceled,
    cancellation: item.cancellation && {
      canceled_at: item.cancellation.canceled_at,
      canceled_by: item.cancellation.canceled_by,
      reason: item.cancellation.reason,
    },
    creative_approvals: line.reviews.map(({ outage: _outage, ...approval }) => approval),
    format_ids_pending: awaitedFormats(line, buy),
    context: item.context,
    ...packageTerms(line, buy),
    ...bidOf(line, buy, release),
  };
}

/** A package shows a policy or the bid that it comes to, and earlier releases have no policies. */
function bidOf({ bidding, package: item }: Line, buy: MediaBuy, release = '') {
  if (!(bidding ?? buy.bidding) || isBridged(release)) return { bid_price: item.bid_price };
  return bidding ? { bidding, bid_price: undefined } : { bid_price: undefined };
}

function packageTerms(line: Line, buy: MediaBuy) {
  const { package: item, pricing, terms } = line;
  const { start, end } = flightOf(line, buy);
  const { demographics: ages } = item.targeting_overlay ?? {};
  const demographics = ages && resolveAges(ages, line.targeting ?? {});
  const fee = feeOf(line, buy);
  const { pricing_model, currency, fixed_price } = pricing;
  return {
    start_time: start,
    end_time: end,
    daily_budget_cap: line.dailyBudgetCap,
    targeting_resolution: demographics && { demographics },
    formats_to_provide: terms.format_options,
    formats_pending:
      terms.format_options && (awaitsCreative(line, buy) ? terms.format_options : []),
    // A package has no field for its rate, which may have changed since the buyer's search.
    ext: {
      ...item.ext,
      pricing: { pricing_model, currency, fixed_price, floor_price: floorOf(pricing) },
      cancellation_fee: fee > 0 ? { amount: fee, currency } : undefined,
    },
  } satisfies Partial<Package>;
}

/** What the buyer can do now, each with the most direct of AdCP 3.2's tools that does it. */
export function routedActions(buy: MediaBuy, { services }: Seller): CanonicalMediaBuyAction[] {
  if (hasEnded(buy)) return [];
  const tasks = ['control_media_buy', 'sync_creatives'];
  if (buy.accepted) tasks.push('refine_proposals');
  const always = ['update_name', 'update_reporting_webhook'].map((action) => ({
    action,
    mode: 'self_serve',
  }));
  const listed = actionsView(buy, services.rules).available_actions;
  const bidding = listed
    .filter((each) => each.action === 'update_pacing')
    .map((each) => ({ ...each, action: 'update_bidding' }));
  return [...listed, ...bidding, ...always].flatMap((action) => {
    const needsQuote = isQuoted(buy) && REQUOTED_ACTIONS.includes(action.action);
    const routes: unknown[] = (needsQuote ? ['refine_proposals'] : tasks).map((task) => ({
      task,
      ...action,
    }));
    return routes.find(isCanonicalMediaBuyAction) ?? [];
  });
}

function awaitsCreative(line: Line, buy: MediaBuy): boolean {
  return !hasEnded(buy) && !line.package.canceled && !hasApprovedCreative(line);
}

function awaitedFormats(line: Line, buy: MediaBuy) {
  return awaitsCreative(line, buy) ? unlessEmpty(formatIdsOf(line.terms)) : undefined;
}

/** One entry for each creative that is out of service, with the packages that miss it. */
export function impairmentsOf(buy: MediaBuy): Impairment[] {
  const byCreative = new Map<string, Impairment>();
  for (const line of buy.lines) {
    for (const { creative_id, outage } of line.reviews) {
      if (!outage) continue;
      const package_ids = byCreative.get(creative_id)?.package_ids ?? [];
      package_ids.push(line.package.package_id);
      byCreative.set(creative_id, {
        impairment_id: `imp_${digest(buy.id, creative_id, outage.since)}`,
        resource_type: 'creative',
        resource_id: creative_id,
        package_ids,
        transition: { to: outage.status },
        reason_code: outage.status === 'rejected' ? 'content_rejected' : 'seller_removed',
        observed_at: outage.since,
      });
    }
  }
  return [...byCreative.values()];
}
