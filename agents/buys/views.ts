import type { Impairment } from '../spec/index.js';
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
import { hasEnded } from './status.js';
import type { Seller } from '../model/services.js';
import type { AdcpContext } from 'adcp-codegen/runtime';

/** What every reply about a buy carries. */
export function summaryView(buy: MediaBuy, { services: { rules, release } }: Seller) {
  return {
    media_buy_id: buy.id,
    revision: buy.revision,
    currency: buy.currency,
    total_budget: totalBudget(buy),
    invoice_recipient: withoutBank(buy.invoiceRecipient),
    ...actionsView(buy, rules),
    ...release.summaryView?.(buy),
  };
}

/** A package in the replies to create and update. */
export function packageView(
  line: Line,
  buy: MediaBuy,
  { services, release }: Seller & { release?: string },
) {
  const { start, end } = flightOf(line, buy);
  const format_ids_to_provide = awaitedFormats(line, buy);
  return {
    ...line.package,
    start_time: start,
    end_time: end,
    format_ids_to_provide,
    ...services.release.packageView?.(line, buy, release),
  };
}

/** A buy in `get_media_buys`, but for its packages. */
export function statusView(buy: MediaBuy, context: AdcpContext) {
  const { rules, release } = context.services;
  const impairments = hasEnded(buy) ? [] : impairmentsOf(buy);
  return {
    ...summaryView(buy, context),
    ...release.statusView?.(buy, context),
    status: buy.status,
    health: impairments.length > 0 ? ('impaired' as const) : ('ok' as const),
    impairments,
    start_time: buy.flight.start,
    end_time: buy.flight.end,
    creative_deadline: rules.creativeDeadline(buy),
    confirmed_at: buy.createdAt,
    created_at: buy.createdAt,
    updated_at: buy.updatedAt,
    cancellation: buy.cancellation,
    rejection_reason: buy.rejectionReason,
    context: buy.context,
  };
}

/** A package in `get_media_buys`, which declares other fields than create and update do. */
export function packageStatusView(line: Line, buy: MediaBuy, { services, release }: AdcpContext) {
  const { package: item } = line;
  const { start, end } = flightOf(line, buy);
  return {
    package_id: item.package_id,
    product_id: item.product_id,
    budget: item.budget,
    currency: buy.currency,
    bid_price: item.bid_price,
    impressions: item.impressions,
    format_ids: item.format_ids,
    format_option_refs: item.format_option_refs,
    ...kindSelectorOf(item),
    targeting_overlay: item.targeting_overlay,
    start_time: start,
    end_time: end,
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
    ext: item.ext,
    ...services.release.packageView?.(line, buy, release),
  };
}

export function awaitsCreative(line: Line, buy: MediaBuy): boolean {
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
