import type { PushTarget } from 'adcp-codegen/runtime';
import type { AccountStatus } from '../spec/index.js';
import { saveAccount } from '../accounts/store.js';
import { accountView } from '../accounts/view.js';
import { limits } from '../base/limits.js';
import { withinBudget } from '../db/pages.js';
import type { Account } from '../model/account.js';
import type { Seller } from '../model/services.js';
import { listHeads, loadBuys, readerFor } from './store.js';

/** Stores the seller's decision and tells the buyer. Call it under the lock on its accounts. */
export async function setAccountStatus(
  seller: Seller,
  account: Account,
  status: AccountStatus,
): Promise<void> {
  if (status === account.status) return;
  const changed = { ...account, status };
  await saveAccount(seller.db, changed);
  for (const target of await targetsOf(account, seller)) {
    await seller.webhooks.notify(target, {
      task_type: 'sync_accounts',
      message: `Account ${account.id} is ${status}.`,
      result: {
        status: 'completed',
        accounts: [{ ...accountView(changed, seller), action: 'updated' }],
      },
    });
  }
}

/** A buyer that never gave the account an address still hears, at those of its newest open buys. */
async function targetsOf(account: Account, seller: Seller): Promise<PushTarget[]> {
  if (account.pushTarget) return [account.pushTarget];
  const reader = readerFor(seller, account.callerId, account);
  const open = ['pending_creatives', 'pending_start', 'active', 'paused'] as const;
  const heads = withinBudget(await listHeads(reader, open, { limit: limits.maxBuysPerReport }));
  const buys = await loadBuys(
    reader,
    heads.map((head) => head.id),
  );
  const targets = buys.flatMap((buy) => (buy.accountId === account.id && buy.pushTarget) || []);
  return [...new Map(targets.map((target) => [target.url, target])).values()];
}
