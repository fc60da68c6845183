// Money, dates and AdCP's names, as people write them. Times are in the process's time zone.
import { isRecord } from 'adcp-codegen/runtime/internal';
import { digitsOf } from '../base/money.js';
import type { Period } from '../model/ad-server.js';
import type { Line, MediaBuy } from '../model/buy.js';

const DAY = { day: 'numeric', month: 'short', year: 'numeric' } as const;
const CLOCK = { hour: '2-digit', minute: '2-digit', timeZoneName: 'short' } as const;
const days = new Intl.DateTimeFormat('en-GB', DAY);
const calendarDays = new Intl.DateTimeFormat('en-GB', { ...DAY, timeZone: 'UTC' });
const times = new Intl.DateTimeFormat('en-GB', { ...DAY, ...CLOCK });
const numbers = new Intl.NumberFormat('en');
const moneyFormats = new Map<string, Intl.NumberFormat>();

export const count = (amount: number) => numbers.format(amount);
export const counted = (amount: number, noun: string) =>
  `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`;
export const day = (when: string) => days.format(new Date(when));
export const calendarDay = (date: string) => calendarDays.format(new Date(date));
export const time = (when: string | number | Date) => times.format(new Date(when));
export const exactPeriod = ({ start, end }: Period) => `${time(start)} to ${time(end)}`;

/** A flight that ends at midnight does not include the day that begins then. */
export function period({ start, end }: Period): string {
  return days.formatRange(Date.parse(start), Math.max(Date.parse(start), Date.parse(end) - 1));
}

/** A rate keeps its fractions of a cent. */
export function money(amount: number, currency: string): string {
  if (!moneyFormats.has(currency)) {
    const digits = { minimumFractionDigits: digitsOf(currency), maximumFractionDigits: 6 };
    const format = new Intl.NumberFormat('en', { style: 'currency', currency, ...digits });
    moneyFormats.set(currency, format);
  }
  return moneyFormats.get(currency)!.format(amount);
}

const LABELS = new Map(
  Object.entries({
    pending_creatives: 'Needs creatives',
    pending_start: 'Scheduled',
    pending_approval: 'Waiting',
    payment_required: 'Payment due',
    geo_countries: 'Countries',
    geo_countries_exclude: 'Not in countries',
    geo_regions: 'Regions',
    geo_regions_exclude: 'Not in regions',
    targeting_overlay: 'Targeting',
    start_time: 'Start',
    end_time: 'End',
    click_url: 'Link',
    url: 'Address',
    operator: 'Agency',
    create_media_buy: 'An order',
    update_media_buy: 'A change to a buy',
    sync_accounts: 'An account',
    sync_creatives: 'A creative',
    staff_notice: 'A notice to the staff',
    media_buy_delivery: 'A delivery report',
    delivery_report: 'A delivery report',
    delivery_refresh: 'A reading of a buy’s delivery',
    buy_clock: 'A buy’s start or end',
    activate_signal: 'A signal',
    signal_activation: 'A signal, for its destination',
    rejected: 'Declined',
    html: 'HTML',
    vast: 'VAST',
    tag_url: 'Tag',
    po_number: 'PO number',
    product_id: 'Product',
    creative_assignments: 'Creatives',
  }),
);

/** `pending_start` is "Scheduled", and `device_type` is "Device type". */
export function label(name: string): string {
  const spaced = name.replaceAll(/_|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
  return LABELS.get(name) ?? spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

export function titleOf({ name, brand }: MediaBuy): string {
  return name?.trim() || brand.domain;
}

const UNITS: Record<string, string> = {
  cpm: 'CPM',
  vcpm: 'viewable CPM',
  cpc: 'a click',
  cpcv: 'a completed view',
  cpv: 'a view',
  cpp: 'a rating point',
  cpa: 'an action',
  flat_rate: 'flat',
};

export function rateOf({ pricing, package: { bid_price } }: Line): string {
  const { pricing_model: model, currency } = pricing;
  const unit = model === 'time' ? `per ${pricing.parameters.time_unit}` : (UNITS[model] ?? model);
  const fixed = 'fixed_price' in pricing ? pricing.fixed_price : undefined;
  if (typeof fixed === 'number') return `${money(fixed, currency)} ${unit}`;
  return bid_price === undefined
    ? `Auction, ${unit}`
    : `Bid of ${money(bid_price, currency)} ${unit}`;
}

const countries = new Intl.DisplayNames('en', { type: 'region' });
const languages = new Intl.DisplayNames('en', { type: 'language' });

/** One line for each kind of targeting. */
export function targetingOf(targeting: object = {}): string[] {
  return Object.entries(targeting).map(([key, value]) => `${label(key)}: ${inWords(value, key)}`);
}

/** Any value of the protocol, so that a field that is new to us is still shown. */
export function inWords(value: unknown, key = ''): string {
  if (Array.isArray(value))
    return value.map((item) => inWords(item, key)).join(value.some(isRecord) ? '; ' : ', ');
  if (isRecord(value)) {
    const { interval, unit, max_impressions: most, per, window, ...rest } = value;
    if (typeof interval === 'number' && typeof unit === 'string')
      return unit === 'campaign' ? 'the campaign' : counted(interval, unit.replace(/s$/, ''));
    const isCap = most && per && window;
    const cap = isCap ? [`at most ${inWords(most)} in ${inWords(window)}, by ${inWords(per)}`] : [];
    const others = Object.entries(isCap ? rest : value).map(
      ([name, field]) => `${label(name).toLowerCase()} ${inWords(field, name)}`,
    );
    return [...cap, ...others].join(', ');
  }
  if (typeof value === 'number') return count(value);
  if (typeof value !== 'string') return value ? 'yes' : value === false ? 'no' : 'none';
  if (key.startsWith('geo_countries') && /^[A-Z]{2}$/.test(value)) return countries.of(value)!;
  if (key === 'language' && /^[a-z]{2}$/.test(value)) return languages.of(value)!;
  return /^\d{4}-\d\d-\d\dT/.test(value) && Date.parse(value) ? time(value) : value;
}
