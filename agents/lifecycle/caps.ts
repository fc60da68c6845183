import { refuse } from '../base/errors.js';
import type { MediaBuy } from '../model/buy.js';
import type { BuyerCall } from '../model/release.js';

/** Delivery is reported in UTC days, so a cap counts in those unless the buyer says otherwise. */
export const CAP_TIMEZONE = 'UTC';

/** Sets the daily cap of a buy or of one of its lines. `null` removes it. */
export function setCap(
  holder: { dailyBudgetCap?: number },
  cap: number | null | undefined,
  { buy, path }: { buy: MediaBuy; path: string },
  context: BuyerCall,
): void {
  if (cap === undefined) return;
  if (cap !== null) {
    checkCapsSupported(context, `${path}daily_budget_cap`);
    buy.budgetCapTimezone ??= CAP_TIMEZONE;
  }
  holder.dailyBudgetCap = cap ?? undefined;
}

/** `null` goes back to the seller's. */
export function setCapTimezone(
  buy: MediaBuy,
  zone: string | null | undefined,
  context: BuyerCall,
): void {
  if (zone === undefined) return;
  const field = 'budget_cap_timezone';
  checkCapsSupported(context, field);
  if (zone !== null && !isTimezone(zone))
    refuse('INVALID_REQUEST', 'It must be UTC or an IANA time zone.', field);
  buy.budgetCapTimezone = zone ?? CAP_TIMEZONE;
}

function checkCapsSupported({ services }: BuyerCall, field: string): void {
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
