import { getMediaBuyDelivery, type GetMediaBuyDeliveryRequest } from '../spec/index.js';
import type { Period } from '../model/ad-server.js';
import { lifetimeOf, readReports } from '../buys/delivery.js';
import { addMetrics } from '../base/metrics.js';
import type { MediaBuy } from '../model/buy.js';
import { selectBuys } from '../buys/select.js';
import { problem, refuse, refuseMoreThan, unlessEmpty } from '../base/errors.js';
import { earlier, later, toUtc } from '../base/time.js';
import { fieldWarnings } from '../requests/fields.js';
import { limits } from '../base/limits.js';
import { isSimulated, sandboxFlag, simulationWarnings } from '../ad-server/choose.js';
import { buyDelivery } from '../buys/delivery-views.js';

const BAD_PERIOD = 'It must be before end_date, which is excluded.';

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
  const currency =
    buys[0]?.currency ?? context.services.catalogue.products[0]!.pricing_options[0]!.currency;
  if (request.start_date !== undefined && request.start_date === request.end_date) {
    const empty = problem('VALIDATION_ERROR', BAD_PERIOD, 'start_date');
    return { reporting_period: period, currency, media_buy_deliveries: [], errors: [empty] };
  }
  const reportOf = await readReports(context, buys, period);
  const deliveries = buys.map((buy) =>
    buyDelivery(buy, reportOf, request.include_package_daily_breakdown),
  );
  const { impressions, spend, clicks } = addMetrics(deliveries.map((each) => each.totals));
  // Neither two currencies nor real and simulated figures can be added up.
  const kinds = new Set(buys.map((buy) => `${buy.currency} ${isSimulated(buy, context)}`));
  const canTotal = !pagination.has_more && kinds.size <= 1;
  const cut = `Only ${buys.length} buys are reported. Name the others in media_buy_ids.`;
  return {
    reporting_period: period,
    currency,
    aggregated_totals: canTotal
      ? { impressions, spend, clicks, media_buy_count: buys.length }
      : undefined,
    media_buy_deliveries: deliveries,
    sandbox: sandboxFlag(buys, context),
    errors: unlessEmpty([
      ...errors,
      ...simulationWarnings(buys, context),
      ...(pagination.has_more ? [problem('INVALID_REQUEST', cut)] : []),
      ...fieldWarnings('get_media_buy_delivery', request, context),
    ]),
  };
});

function periodOf({ start_date, end_date }: GetMediaBuyDeliveryRequest, buys: MediaBuy[]): Period {
  const lifetime = lifetimeOf(buys);
  const start = start_date && midnight(start_date, 'start_date');
  const end = end_date && midnight(end_date, 'end_date');
  if (start && end && end < start) refuse('VALIDATION_ERROR', BAD_PERIOD, 'start_date');
  return {
    start: start ?? earlier(lifetime.start, end ?? lifetime.end),
    end: end ?? later(lifetime.end, start ?? lifetime.start),
  };
}

function midnight(date: string, field: string): string {
  const time = toUtc(date, field);
  return time.startsWith(date) ? time : refuse('INVALID_REQUEST', `${date} is not a day.`, field);
}
