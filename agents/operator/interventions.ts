import { isAccountStatus } from '../spec/index.js';
import { ACCOUNT_TRANSITIONS } from '../accounts/status.js';
import { findAccount, lockAccounts } from '../accounts/store.js';
import { isSimulated } from '../ad-server/choose.js';
import { refuse } from '../base/errors.js';
import { setAccountStatus } from '../buys/account-status.js';
import { endBuy } from '../buys/end.js';
import { lockBuy, refOf } from '../buys/store.js';
import type { MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';

export function stopBuy(seller: Seller, id: string, reason: string): Promise<MediaBuy> {
  return withBuy(seller, id, (buy) => endBuy(seller, buy, reason));
}

/** Sends the order again, whether or not the ad server is thought to have it. */
export function pushOrder(seller: Seller, id: string): Promise<MediaBuy> {
  return withBuy(seller, id, async (buy) => {
    if (isSimulated(buy, seller)) refuse('INVALID_STATE', `${id} is on the simulated ad server.`);
    await seller.outbox.put('ad_server_order', id, refOf(buy), { caller: buy.callerId });
  });
}

export async function moveAccount(seller: Seller, id: string, status: string): Promise<void> {
  const callerId = await ownerOf(seller, 'accounts', id);
  await seller.transaction(async (db) => {
    await lockAccounts(db, callerId);
    const account = (await findAccount(db, callerId, { id }))!;
    const next = ACCOUNT_TRANSITIONS[account.status];
    if (!isAccountStatus(status) || !next.includes(status)) {
      refuse(
        'INVALID_STATE',
        `The account is ${account.status}, and can become: ${next.join(', ') || 'nothing else'}.`,
      );
    }
    await setAccountStatus(seller, account, status);
  });
}

async function withBuy(
  seller: Seller,
  mediaBuyId: string,
  work: (buy: MediaBuy) => Promise<void>,
): Promise<MediaBuy> {
  const callerId = await ownerOf(seller, 'media_buys', mediaBuyId);
  return seller.transaction(async () => {
    const buy = await lockBuy(seller, { callerId, mediaBuyId });
    await work(buy);
    return buy;
  });
}

async function ownerOf(
  { db }: Seller,
  table: 'accounts' | 'media_buys',
  id: string,
): Promise<string> {
  const [row, other] = await db
    .selectFrom(table)
    .select('caller_id')
    .where('id', '=', id)
    .limit(2)
    .execute();
  if (!row || other)
    refuse('REFERENCE_NOT_FOUND', other ? `Several buyers have ${id}.` : `There is no ${id}.`);
  return row.caller_id;
}
