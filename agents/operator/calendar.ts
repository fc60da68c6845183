import { addMonths, DAY_MS, plus } from '../base/calendar.js';
import { refuse } from '../base/errors.js';
import { now } from '../base/time.js';
import { capacityOf } from '../catalogue/inventory.js';
import { calendarOf } from '../ledger/inventory.js';
import type { Load } from '../ledger/load.js';
import type { Capacity } from '../model/catalogue.js';
import type { Seller } from '../model/services.js';

/** Shares of the day's capacity. Together they pass 1 only if it was lowered after the sale. */
export interface CalendarDay {
  date: string;
  sold: number;
  held: number;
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
  const periods = [];
  for (let start = plus(first, 0); start < addMonths(first, 1); start = plus(start, DAY_MS))
    periods.push({ start, end: plus(start, DAY_MS) });
  const calendars = [];
  for (const product of catalogue.products) {
    const capacity = capacityOf(catalogue, product);
    if (!capacity) continue;
    const days = (await calendarOf(seller, product, periods)).map(
      ({ period, booked, taken }): CalendarDay => {
        const sold = shareOf(booked, capacity);
        return { date: period.start.slice(0, 10), sold, held: shareOf(taken, capacity) - sold };
      },
    );
    calendars.push({ product, capacity, days });
  }
  return calendars;
}

function shareOf(
  load: Load,
  { slots = Infinity, impressions_per_day: daily = Infinity }: Capacity,
) {
  return slots === 0 || daily === 0 ? 1 : Math.max(load.slots / slots, load.impressions / daily);
}

export function describeDay({ sold, held }: CalendarDay): string[] {
  const percent = (share: number) => `${Math.max(1, Math.round(share * 100))}%`;
  const parts = [sold > 0 && `${percent(sold)} sold`, held > 0 && `${percent(held)} held`];
  return sold + held > 0 ? parts.filter((part) => part !== false) : ['Free'];
}
