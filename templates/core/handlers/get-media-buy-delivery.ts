import { getMediaBuyDelivery } from '../../tools/get-media-buy-delivery.js';
import type { GetMediaBuyDeliveryRequest } from '../../types/media-buy/get-media-buy-delivery-request.js';
import type { PackageReport, Period } from '../model/ad-server.js';
import { lifetimeOf, readReports, type ReportOf } from '../buys/delivery.js';
import { addMetrics, buyTotals } from '../base/metrics.js';
import type { Line, MediaBuy } from '../model/buy.js';
import { selectBuys } from '../buys/select.js';
import { problem, refuse, refuseMoreThan, unlessEmpty } from '../base/errors.js';
import { earlier, later, toUtc } from '../base/time.js';
import { fieldWarnings } from '../requests/fields.js';
import { limits } from '../base/limits.js';

export default getMediaBuyDelivery.implement(async (request, context) => {
  const { media_buy_ids, status_filter } = request;
  if (request.time_granularity) {
    refuse('UNSUPPORTED_GRANULARITY', 'Ask for the daily breakdown instead.', 'time_granularity');
  }
  refuseMoreThan(limits.maxBuysPerReport, media_buy_ids?.length ?? 0, 'media_buy_ids');
  const selection = {
    media_buy_ids,
    status_filter,
    pagination: { max_results: limits.maxBuysPerReport },
  };
  const { buys, pagination, errors } = await selectBuys(selection, context);
  if (buys.length === 0 && errors.length > 0) {
    refuse('MEDIA_BUY_NOT_FOUND', 'There is no such media buy.', 'media_buy_ids');
  }

  const period = periodOf(request, buys);
  const reportOf = await readReports(context, buys, period);
  const deliveries = buys.map((buy) => buyDelivery(buy, reportOf, request));
  const { impressions, spend, clicks } = addMetrics(deliveries.map((each) => each.totals));
  const canTotal = !pagination.has_more && new Set(buys.map((buy) => buy.currency)).size <= 1;
  const cut = `Only ${buys.length} buys are reported. Name the others in media_buy_ids.`;
  return {
    reporting_period: period,
    currency:
      buys[0]?.currency ?? context.services.catalogue.products[0]!.pricing_options[0]!.currency,
    aggregated_totals: canTotal
      ? { impressions, spend, clicks, media_buy_count: buys.length }
      : undefined,
    media_buy_deliveries: deliveries,
    errors: unlessEmpty([
      ...errors,
      ...(pagination.has_more ? [problem('INVALID_REQUEST', cut)] : []),
      ...fieldWarnings('get_media_buy_delivery', request, context),
    ]),
  };
});

function periodOf({ start_date, end_date }: GetMediaBuyDeliveryRequest, buys: MediaBuy[]): Period {
  const lifetime = lifetimeOf(buys);
  const start = start_date && midnight(start_date, 'start_date');
  const end = end_date && midnight(end_date, 'end_date');
  if (start && end && end <= start) {
    refuse('INVALID_REQUEST', 'end_date is excluded, so it must be after start_date.', 'end_date');
  }
  return {
    start: start ?? earlier(lifetime.start, end ?? lifetime.end),
    end: end ?? later(lifetime.end, start ?? lifetime.start),
  };
}

function midnight(date: string, field: string): string {
  const time = toUtc(date, field);
  return time.startsWith(date) ? time : refuse('INVALID_REQUEST', `${date} is not a day.`, field);
}

function buyDelivery(buy: MediaBuy, reportOf: ReportOf, request: GetMediaBuyDeliveryRequest) {
  const reports = buy.lines.map((line) => reportOf(buy, line));
  const isFinal = reports.length > 0 && reports.every((report) => report.finalizedAt);
  return {
    media_buy_id: buy.id,
    status: buy.status,
    is_final: isFinal,
    finalized_at: isFinal ? reports.map((report) => report.finalizedAt!).reduce(later) : undefined,
    totals: buyTotals(reports.map((report) => report.totals)),
    by_package: buy.lines.map((line, index) => ({
      ...packageDelivery(line, reports[index]!),
      daily_breakdown: request.include_package_daily_breakdown ? reports[index]!.daily : undefined,
    })),
  };
}

function packageDelivery({ package: item, pricing }: Line, report: PackageReport) {
  const { impressions, spend } = report.totals;
  const cleared = pricing.pricing_model === 'cpm' && impressions > 0;
  return {
    ...report.totals,
    package_id: item.package_id,
    pricing_model: pricing.pricing_model,
    rate: pricing.fixed_price ?? (cleared ? (spend / impressions) * 1000 : (item.bid_price ?? 0)),
    currency: pricing.currency,
    paused: item.paused ?? false,
    measurement_window: report.measurementWindow,
    is_final: report.finalizedAt !== undefined,
    finalized_at: report.finalizedAt,
  };
}
