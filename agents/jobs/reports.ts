import { isDeepStrictEqual } from 'node:util';
import type { Job } from 'adcp-codegen/runtime';
import { sandboxFlag } from '../ad-server/choose.js';
import { problem, unlessEmpty } from '../base/errors.js';
import { digest } from '../base/ids.js';
import { buyDelivery } from '../buys/delivery-views.js';
import { readReports, type ReportOf } from '../buys/delivery.js';
import { nextReport, scheduleReport } from '../buys/schedule.js';
import { lockBuy, readBuy, rewriteBuy } from '../buys/store.js';
import type { PackageReport } from '../model/ad-server.js';
import type { MediaBuy } from '../model/buy.js';
import type { BuyRef } from '../model/outbox.js';
import type { Seller } from '../model/services.js';

type Report = NonNullable<ReturnType<typeof nextReport>>;

/** Sends the buyer's `reporting_webhook` one report for each period, and a last one at the end. */
export const reportJob: Job<BuyRef> = {
  maxCallsPerCaller: 4,
  async run(ref, context) {
    const seen = await readBuy(context, ref);
    const report = nextReport(seen, context);
    const isDue = report && report.dueAt.getTime() <= Date.now();
    const reportOf = isDue && (await readReports(context, [seen], report.period));

    await context.commit(async (db) => {
      const buy = await lockBuy(context, ref);
      // The buy may have changed while the ad server was asked.
      if (reportOf && isDeepStrictEqual(nextReport(buy, context), report)) {
        await send(buy, report, reportOf, context);
        await rewriteBuy(db, buy);
      }
      await scheduleReport(buy, context);
    });
  },
};

async function send(
  buy: MediaBuy,
  { period, isFinal }: Report,
  reportOf: ReportOf,
  seller: Seller,
) {
  const reporting = Object.assign(buy.reporting!, {
    reportedUntil: period.end,
    isFinished: isFinal,
  });
  reporting.sent += 1;
  const { metrics = [] } = reporting;
  const delivery = buyDelivery(buy, (_buy, line) => narrowed(reportOf(buy, line), metrics));
  const hasDelivered = Boolean(delivery.totals.impressions);
  const lacking = metrics.filter(
    (name) => hasDelivered && !delivery.by_package.some((each) => name in each),
  );
  // A report's schema has no breakdown by day.
  const by_package = delivery.by_package.map(({ daily_breakdown: _days, ...line }) => line);

  await seller.webhooks.notify(reporting.target, {
    task_type: 'media_buy_delivery',
    protocol: 'media-buy',
    notification_id: `report_${digest(buy.id, reporting.sent)}`,
    result: {
      notification_type: isFinal ? 'final' : 'scheduled',
      sequence_number: reporting.sent,
      next_expected_at: nextReport(buy, seller)?.dueAt.toISOString(),
      reporting_period: period,
      currency: buy.currency,
      media_buy_deliveries: [{ ...delivery, by_package }],
      sandbox: sandboxFlag([buy], seller),
      errors: unlessEmpty(
        lacking.map((name) => problem('UNSUPPORTED_FEATURE', `The ad server reported no ${name}.`)),
      ),
    },
  });
}

/** Only the metrics that the buyer asked for, if it did, and those that every report must have. */
function narrowed(report: PackageReport, metrics: readonly string[]): PackageReport {
  if (metrics.length === 0) return report;
  const kept = [
    'impressions',
    'spend',
    ...metrics,
    ...(metrics.includes('reach') ? ['reach_unit'] : []),
  ];
  const totals = Object.entries(report.totals).filter(([name]) => kept.includes(name));
  return { ...report, totals: Object.fromEntries(totals) as PackageReport['totals'] };
}
