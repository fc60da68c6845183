import { getMediaBuyDelivery, type GetMediaBuyDeliveryRequest } from '../spec/index.js';
import type { Period } from '../model/ad-server.js';
import { startOfDay } from '../base/calendar.js';
import { isBridged } from '../base/releases.js';
import { sharedTimezone } from '../delivery/periods.js';
import { lifetimeOf, readDelivery } from '../delivery/read.js';
import { rememberDelivery } from '../delivery/remember.js';
import { addMetrics } from '../base/metrics.js';
import type { MediaBuy } from '../model/buy.js';
import { selectBuys } from '../buys/select.js';
import { problem, refuse, refuseMoreThan, unlessEmpty } from '../base/errors.js';
import { earlier, later, toUtc } from '../base/time.js';
import { limits } from '../base/limits.js';
import { isSimulated, sandboxFlag, simulationWarnings } from '../ad-server/choose.js';
import { buyDelivery } from '../delivery/views.js';

const BAD_PERIOD =
  'start_date must be before end_date, which is excluded. For one day, end on the day after it.';
const MIXED_ZONES =
  'These packages report in different time zones. Name buys that share one, or give no dates.';
const MIXED_CURRENCIES = "The buys' currencies differ. Read each package's own, and add none up.";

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

  const timezone = sharedTimezone(buys);
  const period = periodOf(request, buys, timezone);
  const reading = await readDelivery(context, buys, { signal: context.signal, period });
  if (!request.start_date && !request.end_date) await rememberDelivery(context, buys, reading);
  const showsDays = request.include_package_daily_breakdown;
  const deliveries = buys.map((buy) => buyDelivery(buy, reading, { showsDays }));
  const { impressions, spend, clicks } = addMetrics(deliveries.map((each) => each.totals));
  const currency =
    buys[0]?.currency ?? context.services.catalogue.products[0]!.pricing_options[0]!.currency;
  const isMixed = buys.some((buy) => buy.currency !== currency);
  // Before the final 3.2 it is required, so a warning says that it does not hold for all.
  const needsCurrency = isBridged(context.release) || context.release.startsWith('3.2-');
  const late = deliveries.filter((each) => each.status === 'reporting_delayed');
  // Neither two currencies nor real and simulated figures can be added up.
  const kinds = new Set(buys.map((buy) => isSimulated(buy, context)));
  const canTotal = !pagination.has_more && !isMixed && kinds.size <= 1 && late.length === 0;
  const cut = `Only ${buys.length} buys are reported. Name the others in media_buy_ids.`;
  return {
    reporting_period: { ...period, timezone },
    currency: isMixed && !needsCurrency ? undefined : currency,
    aggregated_totals: canTotal
      ? { impressions, spend, clicks, media_buy_count: buys.length }
      : undefined,
    media_buy_deliveries: deliveries,
    sandbox: sandboxFlag(buys, context),
    errors: unlessEmpty([
      ...errors,
      ...simulationWarnings(buys, context),
      ...(isMixed ? [problem('UNSUPPORTED_FEATURE', MIXED_CURRENCIES, 'currency')] : []),
      ...late.map(({ media_buy_id: id }) =>
        problem('SERVICE_UNAVAILABLE', `The ad server has not reported all of ${id} yet.`),
      ),
      ...(pagination.has_more ? [problem('INVALID_REQUEST', cut)] : []),
    ]),
  };
});

/** A date begins at midnight in the products' reporting time zone. */
function periodOf(request: GetMediaBuyDeliveryRequest, buys: MediaBuy[], zone?: string): Period {
  const [start, end] = (['start_date', 'end_date'] as const).map((field) => {
    const date = request[field];
    if (date === undefined) return undefined;
    if (!toUtc(date, field).startsWith(date))
      refuse('INVALID_REQUEST', `${date} is not a day.`, field);
    return startOfDay(date, zone ?? refuse('VALIDATION_ERROR', MIXED_ZONES, field));
  });
  if (start && end && end <= start) refuse('VALIDATION_ERROR', BAD_PERIOD, 'start_date');
  const lifetime = lifetimeOf(buys);
  return {
    start: start ?? earlier(lifetime.start, end ?? lifetime.end),
    end: end ?? later(lifetime.end, start ?? lifetime.start),
  };
}
