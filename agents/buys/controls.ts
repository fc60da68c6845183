import type { BiddingPolicy, Pacing } from '../spec/index.js';
import { refuse, refuseAny } from '../base/errors.js';
import type { Line, MediaBuy } from '../model/buy.js';
import type { BuySettings, Customer } from '../model/order.js';
import type { Seller } from '../model/services.js';
import { checkAmount } from './prices.js';

/** Delivery is reported in UTC days, so a cap counts in those unless the buyer says otherwise. */
export const CAP_TIMEZONE = 'UTC';

/** Takes the settings that an order and a change share, but for the daily cap and the pause. */
export function applySettings(buy: MediaBuy, settings: BuySettings, customer: Customer): void {
  const { budget_allocation, bidding, invoice_recipient } = settings;
  if ((budget_allocation?.mode ?? 'fixed') !== 'fixed')
    refuse('UNSUPPORTED_FEATURE', 'Give each package a budget of its own.', 'budget_allocation');
  checkPolicy(bidding, '');
  if (typeof settings.daily_budget_cap === 'number')
    checkCapsSupported(customer.call, 'daily_budget_cap');
  if (invoice_recipient)
    customer.call.services.rules.checkInvoiceRecipient(invoice_recipient, customer.account);

  buy.name = settings.name ?? buy.name;
  buy.pacing = settings.pacing ?? buy.pacing;
  buy.poNumber = settings.po_number ?? buy.poNumber;
  buy.invoiceRecipient = invoice_recipient ?? buy.invoiceRecipient;
  if (bidding !== undefined) buy.bidding = bidding ?? undefined;
  setCapTimezone(buy, settings.budget_cap_timezone, customer.call);
}

/** The ad server paces packages, so a buy has a pace only by all of them having it. */
export function paceOf(
  pacing: Pacing | undefined,
  buy: MediaBuy,
  path: string,
): Pacing | undefined {
  if (pacing && buy.pacing && pacing !== buy.pacing) {
    refuse('UNSUPPORTED_FEATURE', `The whole buy is paced ${buy.pacing}.`, `${path}pacing`);
  }
  return pacing ?? buy.pacing;
}

export function checkPolicy(policy: BiddingPolicy | null | undefined, path: string): void {
  if (policy) refuseAny(policy, ['cost_per', 'roas'], `${path}bidding.`);
}

/** The bid that the ad server gets. A ceiling is bid in full, and no bid means the floor. */
export function bidUnder(
  policy: BiddingPolicy | undefined,
  { pricing }: Pick<Line, 'pricing'>,
  path: string,
): number | undefined {
  const bid = policy?.bid_amount ?? policy?.max_bid;
  if (pricing.fixed_price === undefined)
    return bid ?? ('floor_price' in pricing ? pricing.floor_price : undefined);
  if (bid !== undefined && bid < pricing.fixed_price) {
    const message = `The price is fixed at ${pricing.fixed_price} ${pricing.currency}.`;
    refuse('INVALID_REQUEST', message, `${path}bidding`);
  }
  return undefined;
}

/** Sets the daily cap of a buy or of one of its lines. `null` removes it. */
export function setCap(
  holder: { dailyBudgetCap?: number },
  cap: number | null | undefined,
  { buy, path }: { buy: MediaBuy; path: string },
  seller: Seller,
): void {
  if (cap === undefined) return;
  if (cap !== null) {
    checkCapsSupported(seller, `${path}daily_budget_cap`);
    checkAmount(cap, buy.currency, `${path}daily_budget_cap`);
    buy.budgetCapTimezone ??= CAP_TIMEZONE;
  }
  holder.dailyBudgetCap = cap ?? undefined;
}

/** `null` goes back to the seller's. */
function setCapTimezone(buy: MediaBuy, zone: string | null | undefined, seller: Seller): void {
  if (zone === undefined) return;
  const field = 'budget_cap_timezone';
  checkCapsSupported(seller, field);
  if (zone !== null && !isTimezone(zone))
    refuse('INVALID_REQUEST', 'It must be UTC or an IANA time zone.', field);
  buy.budgetCapTimezone = zone ?? CAP_TIMEZONE;
}

function checkCapsSupported({ services }: Seller, field: string): void {
  if (!services.supported.dailyCaps)
    refuse('UNSUPPORTED_FEATURE', 'This seller does not support daily caps.', field);
}

function isTimezone(timeZone: string): boolean {
  try {
    // Newer engines also take an offset, which is no IANA name.
    return /^[a-z]/i.test(new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone);
  } catch {
    return false;
  }
}
