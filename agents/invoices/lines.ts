import type { Database } from 'adcp-codegen/runtime';
import { sql } from 'kysely';
import { findAccount } from '../accounts/store.js';
import { isSimulated } from '../ad-server/choose.js';
import { addDays, addMonths, DAY_MS, dayIn, plus, startOfDay } from '../base/calendar.js';
import { refuse } from '../base/errors.js';
import { catalogueIdOf } from '../base/ids.js';
import { roundMoney, sumMoney } from '../base/money.js';
import { sum } from '../base/numbers.js';
import { earlier, later, now } from '../base/time.js';
import { isPricedByTime } from '../delivery/flags.js';
import { type Known, knownDelivery } from '../delivery/known.js';
import { timezoneOf } from '../delivery/read.js';
import { costByTime } from '../buys/costs.js';
import { flightOf, type Line, type MediaBuy, stopOf } from '../model/buy.js';
import { feeOf } from '../model/fees.js';
import type { Seller } from '../model/services.js';
import { changesTo, type Past, pastOf } from './past.js';

const BUYS_AT_ONCE = 100;

/** What one package costs in one month. Amounts are in major units, rounded to the minor. */
export interface InvoiceLine {
  month: string;
  buyer: string;
  accountId: string;
  brand: string;
  operator?: string;
  billing?: string;
  mediaBuyId: string;
  buyName?: string;
  poNumber?: string;
  packageId: string;
  productId: string;
  pricingModel: string;
  rate?: number;
  currency: string;
  impressions: number;
  media: number;
  fee: number;
  total: number;
  /** Whether the amounts can no longer change. */
  isFinal: boolean;
}

/** The lines of `limit` buys. Pass `next` as `after` for those of the following ones. */
export async function invoiceLines(
  seller: Seller,
  month: string,
  { after, limit = BUYS_AT_ONCE }: { after?: string; limit?: number } = {},
): Promise<{ lines: InvoiceLine[]; next?: string }> {
  if (!/^[1-8]\d{3}-(0[1-9]|1[0-2])$/.test(month))
    refuse('INVALID_REQUEST', 'Give the month as YYYY-MM, such as 2027-01.');
  const rows = await buysRunningIn(seller.db, month, { after, limit: limit + 1 });
  const lines = [];
  for (const row of rows.slice(0, limit))
    lines.push(...(await linesOf(seller, JSON.parse(row.body) as MediaBuy, month)));
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { lines, next: last && `${last.end_time}|${last.position}` };
}

/** One range of an index for each month in which buys were booked, so later buys cost nothing. */
async function buysRunningIn(db: Database, month: string, page: { after?: string; limit: number }) {
  // A day more on each side takes in every time zone.
  const [from, until] = [plus(`${month}-01`, -DAY_MS), plus(addMonths(month, 1), DAY_MS)];
  const booked = db.selectFrom('media_buys').where('position', '<', until);
  const firstAfter = async (position: string) => {
    const rest = booked.select('position').where('position', '>', position);
    const row = await rest.orderBy('position').limit(1).executeTakeFirst();
    return row ? [from, row.position] : [];
  };
  const rows = [];
  let cursor = page.after?.split('|') ?? (await firstAfter(''));
  while (cursor.length > 0 && rows.length < page.limit) {
    const [endTime = '', position = ''] = cursor;
    const bookedIn = position.slice(0, 7);
    const query = booked
      .select(['end_time', 'position', 'body'])
      .where(sql`substr("position", 1, 7)`, '=', bookedIn)
      .where((eb) => eb(eb.refTuple('end_time', 'position'), '>', eb.tuple(endTime, position)));
    rows.push(...(await query.orderBy('end_time').orderBy('position').limit(page.limit).execute()));
    cursor = await firstAfter(`${bookedIn}-99`);
  }
  return rows;
}

async function linesOf(seller: Seller, buy: MediaBuy, month: string): Promise<InvoiceLine[]> {
  if (buy.sandbox || (seller.services.adServers.live && isSimulated(buy, seller))) return [];
  const known = await knownDelivery(seller, buy);
  const changes = await changesTo(seller.db, buy);
  const charged = buy.lines
    .map((line) => {
      const facts = { known: known.get(line.package.package_id), past: pastOf(line, buy, changes) };
      return { line, ...charges(line, buy, facts, month) };
    })
    .filter(({ isDue }) => isDue);
  if (charged.length === 0) return [];
  const account = await findAccount(seller.db, buy.callerId, { id: buy.accountId });
  return charged.map(({ line: { package: item, pricing }, isDue: _isDue, ...amounts }) => ({
    month,
    buyer: buy.callerId,
    accountId: buy.accountId,
    brand: buy.brand.domain,
    operator: account?.operator,
    billing: account?.billing,
    mediaBuyId: buy.id,
    buyName: buy.name,
    poNumber: buy.poNumber,
    packageId: item.package_id,
    productId: catalogueIdOf(item.product_id ?? ''),
    pricingModel: pricing.pricing_model,
    rate: pricing.fixed_price,
    currency: buy.currency,
    ...amounts,
  }));
}

/**
 * A month's charge is what was billable by its end less what was by its start, each on the terms of
 * that moment. So the months add up to the whole, and a later change moves nothing that was billed.
 */
function charges(
  line: Line,
  buy: MediaBuy,
  { known, past }: { known?: Known; past: Past },
  month: string,
) {
  const { currency } = buy;
  const zone = timezoneOf(line);
  const [first, next] = [`${month}-01`, addMonths(month, 1)];
  const flight = flightOf(line, buy);
  const end = earlier(flight.end, stopOf(line, buy)?.canceled_at ?? flight.end);
  // What was delivered outside the flight is billed in the flight's nearest month.
  const [firstDay, lastDay] = [dayIn(flight.start, zone), dayIn(plus(flight.end, -1), zone)];
  const deliveredBefore = (date: string, key: 'spend' | 'impressions') =>
    sum(known?.days ?? [], (day) =>
      earlier(later(day.date, firstDay), lastDay) < date ? day[key] : 0,
    );
  const billableBefore = (date: string) => {
    const time = startOfDay(date, zone);
    const then = past.at(time);
    if (!then) return { media: 0, fee: 0 };
    // A cut caps only what follows it. What it came too late for may be reported afterwards.
    const cuts = past.cuts.filter(({ at }) => at < time);
    const caps = [
      { until: date, budget: then.line.package.budget },
      ...cuts.map(({ at, budget }) => ({ until: addDays(dayIn(at, zone), 1), budget })),
    ];
    const amounts = isPricedByTime(line)
      ? [Math.min(costByTime(then.line, then.buy, time), then.line.package.budget)]
      : caps.map(({ until, budget }) => Math.min(deliveredBefore(until, 'spend'), budget));
    const amount = roundMoney(Math.max(...amounts), currency);
    return { media: amount, fee: then.fee ?? feeOf({ ...line, spend: { amount } }, buy) };
  };

  const [before, after] = [billableBefore(first), billableBefore(next)];
  const media = sumMoney([after.media, -before.media], currency);
  const fee = sumMoney([after.fee, -before.fee], currency);
  const impressions = deliveredBefore(next, 'impressions') - deliveredBefore(first, 'impressions');
  const isOver = earlier(end, startOfDay(next, zone)) <= now();
  const isInMonth =
    flight.start < earlier(end, now()) && firstDay < next && dayIn(end, zone) >= first;
  return {
    // A package whose figures have not come is listed, so that nobody takes it for idle.
    isDue: media !== 0 || impressions !== 0 || fee !== 0 || (!known && isInMonth),
    impressions,
    media,
    fee,
    total: sumMoney([media, fee], currency),
    isFinal: isOver && (isPricedByTime(line) || end <= flight.start || Boolean(known?.finalizedAt)),
  };
}
