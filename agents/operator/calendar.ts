import { addDays, addMonths, DAY_MS, plus } from '../base/calendar.js';
import { refuse } from '../base/errors.js';
import { now } from '../base/time.js';
import { capacityOf } from '../catalogue/inventory.js';
import { type Load, stretchesOf } from '../ledger/load.js';
import { entriesFor } from '../ledger/store.js';
import type { Capacity } from '../model/catalogue.js';
import type { Seller } from '../model/services.js';

/** Shares of the day's capacity, which pass 1 only if it was lowered after the sale. */
export interface CalendarDay {
  date: string;
  sold: number;
  /** Sold or held. */
  taken: number;
}

/** The date on which a month begins. */
export function firstDayOf(month = now().slice(0, 7)): string {
  if (/^2\d{3}-(0[1-9]|1[0-2])$/.test(month)) return `${month}-01`;
  return refuse('INVALID_REQUEST', 'Give the month as YYYY-MM, such as 2027-01.');
}

/** Each day of the month, for each product that is counted. */
export async function inventoryCalendars(seller: Seller, month?: string) {
  const { catalogue } = seller.services;
  const first = firstDayOf(month);
  const period = { start: plus(first, 0), end: plus(addMonths(first, 1), 0) };
  const dayOf = (time: number) => Math.floor((time - Date.parse(first)) / DAY_MS);
  const calendars = [];
  for (const product of catalogue.products) {
    const capacity = capacityOf(catalogue, product);
    if (!capacity) continue;
    const entries = await entriesFor(seller, { productIds: [product.product_id], period });
    const booked = entries.filter(({ kind }) => kind === 'booked');
    const days = Array.from({ length: dayOf(Date.parse(period.end)) }, (_, index): CalendarDay => {
      return { date: addDays(first, index), sold: 0, taken: 0 };
    });
    for (const { start, end, loads } of stretchesOf(period, booked, entries)) {
      for (const day of days.slice(dayOf(Date.parse(start)), dayOf(Date.parse(end) - 1) + 1)) {
        day.sold = Math.max(day.sold, shareOf(loads[0]!, capacity));
        day.taken = Math.max(day.taken, shareOf(loads[1]!, capacity));
      }
    }
    calendars.push({ product, capacity, days });
  }
  return calendars;
}

function shareOf(
  load: Load,
  { slots = Infinity, impressions_per_day: daily = Infinity }: Capacity,
) {
  if (slots === 0 || daily === 0) return 1;
  // Rates that were added and taken away again leave a trace, which is no sale.
  return load.slots === 0 ? 0 : Math.max(load.slots / slots, load.impressions / daily);
}

export function describeDay({ sold, taken }: CalendarDay): string[] {
  const held = taken - sold;
  const percent = (share: number) => `${Math.max(1, Math.round(share * 100))}%`;
  const parts = [sold > 0 && `${percent(sold)} sold`, held > 1e-9 && `${percent(held)} held`];
  return taken > 0 ? parts.filter((part) => part !== false) : ['Free'];
}
