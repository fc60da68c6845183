export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

const formats = new Map<string, Intl.DateTimeFormat>();

/** How far the zone's clocks are ahead of UTC at that moment. */
function offsetMs(ms: number, timeZone: string): number {
  if (timeZone === 'UTC') return 0;
  if (!formats.has(timeZone))
    formats.set(timeZone, new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }));
  const text = formats.get(timeZone)!.format(ms);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(text) ?? [];
  return (sign === '-' ? -60_000 : 60_000) * (Number(hours) * 60 + Number(minutes));
}

/** The date, as YYYY-MM-DD, that it is in the zone at this time. */
export function dayIn(time: string | number, timeZone: string): string {
  const ms = new Date(time).getTime();
  return new Date(ms + offsetMs(ms, timeZone)).toISOString().slice(0, 10);
}

/** When a date begins in the zone. Where the clocks skip midnight, that is when they do. */
export function startOfDay(date: string, timeZone: string): string {
  const midnight = Date.parse(date);
  const [first, second] = [-DAY_MS, DAY_MS]
    .map((shift) => midnight - offsetMs(midnight + shift, timeZone))
    .sort((a, b) => a - b) as [number, number];
  return new Date(dayIn(first, timeZone) >= date ? first : second).toISOString();
}

export function addDays(date: string, days: number): string {
  return plus(date, days * DAY_MS).slice(0, 10);
}

/** The first day of the month that is `months` after the date's. */
export function addMonths(date: string, months: number): string {
  const first = new Date(`${date.slice(0, 7)}-01`);
  first.setUTCMonth(first.getUTCMonth() + months);
  return first.toISOString().slice(0, 10);
}

export function plus(time: string, ms: number): string {
  return new Date(Date.parse(time) + ms).toISOString();
}
