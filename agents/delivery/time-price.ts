import { DAY_MS, HOUR_MS } from '../base/calendar.js';
import { earlier, now } from '../base/time.js';
import { flightOf, lengthOf, type Line, type MediaBuy, stopOf } from '../model/buy.js';
import { expectedShare } from './flags.js';

const UNIT_MS = { hour: HOUR_MS, day: DAY_MS, week: 7 * DAY_MS, month: 30 * DAY_MS };

/** What a package that is priced by time has cost until then, whatever it has delivered. */
export function costByTime(line: Line, buy: MediaBuy, until = now()): number {
  const { pricing } = line;
  const unitMs = pricing.pricing_model === 'time' && UNIT_MS[pricing.parameters.time_unit];
  const units = unitMs ? Math.ceil(lengthOf(flightOf(line, buy)) / unitMs) : 1;
  const end = [until, now(), stopOf(line, buy)?.canceled_at ?? until].reduce(earlier);
  return pricing.fixed_price! * units * expectedShare(line, buy, end);
}
