import { isDeepStrictEqual } from 'node:util';
import { isSimulated } from '../ad-server/choose.js';
import type { Account } from '../model/account.js';
import { flightOf, type MediaBuy, openLines } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { orderOf, reviewCreatives } from './order.js';

const OPERATOR_WAIT_MS = 30_000;

/** Whether anyone outside is asked before this buy commits spend. */
export function needsClearance(buy: MediaBuy, account: Account, seller: Seller): boolean {
  return Boolean(account.governanceAgents?.length) || checkingAdServer(buy, seller) !== undefined;
}

function checkingAdServer(buy: MediaBuy, seller: Seller) {
  const { live } = seller.services.adServers;
  return live?.checkOrder && !isSimulated(buy, seller) ? live : undefined;
}

/**
 * Asks all who may refuse a new buy, or a change from `before`, and throws if one does. They may
 * be slow, so call this outside a transaction. Returns whether there was anything to ask.
 */
export async function clearOrder(
  buy: MediaBuy,
  before: MediaBuy | undefined,
  account: Account,
  seller: Seller & { signal?: AbortSignal },
): Promise<boolean> {
  if (!needsClearance(buy, account, seller) || (before && !takesMore(buy, before))) return false;
  const signal = seller.signal ?? AbortSignal.timeout(OPERATOR_WAIT_MS);
  await checkAvailability(buy, seller, signal);
  // Last, since an approval counts against the buyer's plan.
  const context = { outbound: seller.outbound, signal };
  await seller.services.rules.checkGovernance({ buy, before, account, context });
  return true;
}

/** Throws if the ad server would not take the buy. It books nothing. */
export async function checkAvailability(
  buy: MediaBuy,
  seller: Seller,
  signal: AbortSignal,
): Promise<void> {
  const adServer = checkingAdServer(buy, seller);
  if (!adServer) return;
  const draft = { ...structuredClone(buy), revision: buy.revision + 1 };
  const { creatives } = await reviewCreatives(draft, seller);
  await adServer.checkOrder?.(orderOf(draft, creatives), { signal });
}

function loosensCap(now: { dailyBudgetCap?: number }, old: { dailyBudgetCap?: number }): boolean {
  return (now.dailyBudgetCap ?? Infinity) > (old.dailyBudgetCap ?? Infinity);
}

/** Stopping or cutting a buy needs nobody's leave. Resuming it, or moving its invoice, does. */
export function takesMore(buy: MediaBuy, before: MediaBuy): boolean {
  if ((before.paused && !buy.paused) || loosensCap(buy, before)) return true;
  if (!isDeepStrictEqual(buy.invoiceRecipient, before.invoiceRecipient)) return true;
  return openLines(buy).some((line) => {
    const old = before.lines.find((each) => each.package.package_id === line.package.package_id);
    if (!old) return true;
    const [was, is] = [flightOf(old, before), flightOf(line, buy)];
    return (
      (old.package.paused && !line.package.paused) ||
      line.package.budget > old.package.budget ||
      loosensCap(line, old) ||
      (line.package.impressions ?? 0) > (old.package.impressions ?? 0) ||
      is.start < was.start ||
      is.end > was.end ||
      !isDeepStrictEqual(line.package.targeting_overlay, old.package.targeting_overlay)
    );
  });
}
