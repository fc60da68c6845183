import { buyTotals } from '../base/metrics.js';
import { later } from '../base/time.js';
import type { PackageReport } from '../model/ad-server.js';
import type { Line, MediaBuy } from '../model/buy.js';
import type { ReportOf } from './delivery.js';

/** One buy in a delivery report, whether the buyer asks for it or a webhook brings it. */
export function buyDelivery(buy: MediaBuy, reportOf: ReportOf, showsDays = false) {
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
      daily_breakdown: showsDays ? reports[index]!.daily : undefined,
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
