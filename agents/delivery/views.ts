import { buyTotals } from '../base/metrics.js';
import { later } from '../base/time.js';
import { unlessEmpty } from '../base/errors.js';
import type { PackageReport } from '../model/ad-server.js';
import type { Line, MediaBuy, Reporting } from '../model/buy.js';
import type { Reading } from './read.js';

interface Wishes {
  showsDays?: boolean;
  /** Default: all that the ad server gives. */
  metrics?: Reporting['metrics'];
}

/**
 * One buy in a delivery report, whether the buyer asks for it or a webhook brings it. A package
 * whose figures are not known is left out, and the buy's status says so.
 */
export function buyDelivery(buy: MediaBuy, reading: Pick<Reading, 'of'>, wishes: Wishes = {}) {
  const known = buy.lines.flatMap((line) => {
    const report = reading.of(buy, line);
    return report ? { line, report: narrowed(report, wishes.metrics) } : [];
  });
  const reports = known.map(({ report }) => report);
  const isWhole = known.length === buy.lines.length;
  const isFinal = isWhole && known.length > 0 && reports.every((report) => report.finalizedAt);
  const totals = buyTotals(reports.map((report) => report.totals));
  return {
    media_buy_id: buy.id,
    status: isWhole ? buy.status : ('reporting_delayed' as const),
    currency: buy.currency,
    is_final: isFinal,
    finalized_at: isFinal ? reports.map((report) => report.finalizedAt!).reduce(later) : undefined,
    // The schema requires a spend, so that alone is given while a part is missing.
    totals: isWhole ? totals : { spend: totals.spend },
    by_package: known.map(({ line, report }) => packageDelivery(line, report, wishes)),
  };
}

function packageDelivery(line: Line, report: PackageReport, wishes: Wishes) {
  const { package: item, pricing } = line;
  const { impressions, spend } = report.totals;
  const cleared = pricing.pricing_model === 'cpm' && impressions > 0;
  const promised = wishes.metrics?.length ? wishes.metrics : line.reporting?.available_metrics;
  const totals: Record<string, unknown> = { ...report.totals };
  const missing = (promised ?? []).filter((name) => impressions > 0 && totals[name] === undefined);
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
    missing_metrics: unlessEmpty(
      missing.map((metric_id) => ({ scope: 'standard' as const, metric_id })),
    ),
    daily_breakdown: wishes.showsDays ? report.daily : undefined,
  };
}

/** Only the metrics that the buyer asked for, if it did, and those that every report must have. */
function narrowed(report: PackageReport, metrics: readonly string[] = []): PackageReport {
  if (metrics.length === 0) return report;
  const kept = ['impressions', 'spend', ...metrics, metrics.includes('reach') && 'reach_unit'];
  const totals = Object.entries(report.totals).filter(([name]) => kept.includes(name));
  return { ...report, totals: Object.fromEntries(totals) as PackageReport['totals'] };
}
