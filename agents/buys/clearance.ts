import { isDeepStrictEqual } from 'node:util';
import { isSimulated } from '../ad-server/choose.js';
import { checkRoom, type Posting } from '../ledger/enter.js';
import type { Account } from '../model/account.js';
import { type MediaBuy, openLines, resumes, sameLine } from '../model/buy.js';
import type { Intent } from '../model/governance.js';
import type { Seller } from '../model/services.js';
import { salesIn, targetingOf } from './judge.js';
import { wantedOrder } from './order.js';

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
 * Asks all who may refuse a new buy or a change, and throws if one does. They may be slow, so call
 * this outside a transaction. Returns whether there was anything to ask. An approval has no intent.
 */
export async function clearOrder(
  posting: Posting,
  account: Account,
  seller: Seller,
  intent?: Intent,
): Promise<boolean> {
  const { buy, before } = posting;
  if (!needsClearance(buy, account, seller) || (before && !needsLeave(buy, before))) return false;
  const context = hasSignal(seller)
    ? seller
    : { ...seller, signal: AbortSignal.timeout(OPERATOR_WAIT_MS) };
  await checkRoom(seller, posting);
  await checkAvailability(buy, account, seller, context.signal);
  // Last, since an approval counts against the buyer's plan.
  await seller.services.rules.checkGovernance({ buy, before, account, intent, context });
  return true;
}

/** A buyer's call has one, and the operator's command does not. */
function hasSignal(seller: Seller): seller is Seller & { signal: AbortSignal } {
  return 'signal' in seller;
}

/** Throws if the ad server would not take the buy. It books nothing. */
export async function checkAvailability(
  buy: MediaBuy,
  account: Account,
  seller: Seller,
  signal: AbortSignal,
): Promise<void> {
  const adServer = checkingAdServer(buy, seller);
  if (!adServer) return;
  const draft = { ...structuredClone(buy), revision: buy.revision + 1 };
  await adServer.checkOrder?.(await wantedOrder(seller, draft, account), { signal });
}

/** Those outside are asked about a sale, and also about whatever else lets money flow differently. */
export function needsLeave(buy: MediaBuy, before: MediaBuy): boolean {
  const loosensCap = (is: { dailyBudgetCap?: number }, was: { dailyBudgetCap?: number }) =>
    (is.dailyBudgetCap ?? Infinity) > (was.dailyBudgetCap ?? Infinity);
  return (
    salesIn(buy, before).length > 0 ||
    resumes(buy, before) ||
    loosensCap(buy, before) ||
    !isDeepStrictEqual(buy.invoiceRecipient, before.invoiceRecipient) ||
    openLines(buy).some((line) => {
      const old = sameLine(line, before)!;
      return loosensCap(line, old) || targetingOf(line) !== targetingOf(old);
    })
  );
}
