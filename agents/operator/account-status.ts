import type { PushTarget } from 'adcp-codegen/runtime';
import { boundBy, brandStatuses, HOLDS } from '../accounts/brand.js';
import { saveAccount } from '../accounts/store.js';
import { accountView } from '../accounts/view.js';
import { limits } from '../base/limits.js';
import { pauseBuy, resumeBuy } from '../buys/end.js';
import { hasEnded } from '../buys/status.js';
import { listHeads, loadBuys, readBuy, readerFor } from '../buys/store.js';
import { lock } from '../db/lock.js';
import { withinBudget } from '../db/pages.js';
import type { Account } from '../model/account.js';
import type { Seller } from '../model/services.js';
import { bringSignalsInLine } from '../signals/standing.js';
import type { AccountStatus } from '../spec/index.js';

export const OPEN_STATUSES = ['pending_creatives', 'pending_start', 'active', 'paused'] as const;
/** Stored with each pause, which is how these are told from those that the staff made by hand. */
const PAUSE_REASON = 'The account or its buyer is suspended or closed.';

export interface Moved {
  status: AccountStatus;
  /** With the brand's other accounts that followed. */
  accounts: number;
  /** How many buys were paused or resumed. */
  buys: number;
}

/**
 * Stores the seller's decision, brings the brand's other accounts, buys and signals in line, and
 * tells the buyer. Call it under the lock on its accounts.
 */
export async function setAccountStatus(
  seller: Seller,
  account: Account,
  wanted: AccountStatus,
  reason?: string,
): Promise<Moved> {
  const moved = { status: wanted, accounts: 0, buys: 0 };
  if (account.status === 'pending_approval' && wanted === 'active') {
    const others = account.standsAlone ? undefined : await brandStatuses(seller.db, account);
    moved.status = HOLDS.find((hold) => others?.has(hold)) ?? wanted;
    const { requestedTerms: terms, ...rest } = account;
    const granted = terms && { paymentTerms: terms, grantedTerms: terms };
    account = { ...rest, ...granted, operatorVerified: true };
  }
  for (const each of [account, ...(await followersOf(seller, account, wanted))]) {
    const changed = { ...each, status: moved.status };
    // A decision may be repeated, to reach the buys and accounts that 0.2.0 left running.
    if (changed.status !== each.status) {
      await saveAccount(seller.db, changed);
      await tellBuyer(seller, changed, reason);
    }
    moved.buys += await bringBuysInLine(seller, changed);
    moved.accounts++;
  }
  await bringSignalsInLine(seller, account.callerId);
  return moved;
}

/** A hold spreads to the accounts that could still buy, and is lifted from all that have it. */
async function followersOf({ db }: Seller, account: Account, next: AccountStatus) {
  if (account.standsAlone) return [];
  if (next === 'suspended') return boundBy(db, account, ['active', 'payment_required']);
  if (next === 'payment_required') return boundBy(db, account, ['active']);
  const isLifted = next === 'active' && HOLDS.includes(account.status);
  return isLifted ? boundBy(db, account, [account.status]) : [];
}

/**
 * A buyer who is locked out cannot stop its own buys, so they are paused for as long as it is.
 * Returns how many changed. Call it in a transaction.
 */
export async function bringBuysInLine(seller: Seller, account: Account): Promise<number> {
  const { callerId } = account;
  await lock(seller.db, account.scope);
  const mustPause = await isLockedOut(seller, account);
  const rows = await seller.db
    .selectFrom('media_buys')
    .select('id')
    .where('scope', '=', account.scope)
    .where('status', 'in', OPEN_STATUSES)
    .execute();
  let changed = 0;
  for (const { id } of rows) {
    const buy = await readBuy(seller, { callerId, mediaBuyId: id });
    const isOutOfLine = mustPause ? !buy.sellerPause : buy.sellerPause?.reason === PAUSE_REASON;
    if (buy.accountId !== account.id || hasEnded(buy) || !isOutOfLine) continue;
    await (mustPause ? pauseBuy(seller, buy, PAUSE_REASON) : resumeBuy(seller, buy));
    changed++;
  }
  return changed;
}

export async function isLockedOut({ buyers }: Seller, { callerId, status }: Account) {
  return status === 'suspended' || status === 'closed' || (await buyers.isSuspended(callerId));
}

async function tellBuyer(seller: Seller, account: Account, reason = ''): Promise<void> {
  for (const target of await targetsOf(account, seller)) {
    await seller.webhooks.notify(target, {
      task_type: 'sync_accounts',
      message: `Account ${account.id} is ${account.status}. ${reason}`.trim(),
      result: { status: 'completed', accounts: [{ ...accountView(account), action: 'updated' }] },
    });
  }
}

/** A buyer that never gave the account an address still hears, at those of its newest open buys. */
async function targetsOf(account: Account, seller: Seller): Promise<PushTarget[]> {
  if (account.pushTarget) return [account.pushTarget];
  const reader = readerFor(seller, account.callerId, account);
  const heads = withinBudget(
    await listHeads(reader, OPEN_STATUSES, { limit: limits.maxBuysPerReport }),
  );
  const buys = await loadBuys(
    reader,
    heads.map((head) => head.id),
  );
  const targets = buys.flatMap((buy) => (buy.accountId === account.id && buy.pushTarget) || []);
  return [...new Map(targets.map((target) => [target.url, target])).values()];
}
