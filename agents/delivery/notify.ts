import { sandboxFlag } from '../ad-server/choose.js';
import { problem, unlessEmpty } from '../base/errors.js';
import { digest } from '../base/ids.js';
import type { Period } from '../model/ad-server.js';
import type { MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import type { Reading } from './read.js';
import { buyDelivery } from './views.js';

export interface News {
  type: 'scheduled' | 'final' | 'delayed' | 'adjusted';
  period: Period;
  /** Absent for `delayed`, which gives no figures. */
  reading?: Reading;
}

/** Queues one report to the buy's `reporting_webhook`, and counts it on the buy. */
export async function sendReport(
  seller: Seller,
  buy: MediaBuy,
  { type, period, reading }: News,
  nextAt: string | undefined,
): Promise<void> {
  const reporting = buy.reporting!;
  reporting.sent += 1;
  const delivery = buyDelivery(buy, reading ?? { of: () => undefined }, reporting);
  // A webhook's schema has no place for these two.
  const by_package = delivery.by_package.map(
    ({ daily_breakdown: _days, missing_metrics: _missing, ...line }) => line,
  );
  const missing = delivery.by_package.flatMap(({ package_id, missing_metrics = [] }) =>
    missing_metrics.map(
      ({ metric_id }) => `The ad server reported no ${metric_id} for ${package_id}.`,
    ),
  );
  const isDelayed = type === 'delayed' || undefined;
  await seller.webhooks.notify(reporting.target, {
    task_type: 'media_buy_delivery',
    protocol: 'media-buy',
    notification_id: `report_${digest(buy.id, reporting.sent)}`,
    message: isDelayed && 'The figures for this period are late. They will be sent when they come.',
    result: {
      notification_type: type,
      sequence_number: reporting.sent,
      next_expected_at: nextAt,
      reporting_period: { start: period.start, end: period.end },
      currency: buy.currency,
      partial_data: isDelayed,
      unavailable_count: isDelayed && 1,
      media_buy_deliveries: [
        { ...delivery, by_package, is_adjusted: type === 'adjusted' || undefined },
      ],
      sandbox: sandboxFlag([buy], seller),
      errors: unlessEmpty(missing.map((text) => problem('UNSUPPORTED_FEATURE', text))),
    },
  });
}
