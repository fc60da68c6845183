import { withVouching } from '../accounts/admission.js';
import { readAccount } from '../accounts/store.js';
import { isSimulated } from '../ad-server/choose.js';
import { refuse } from '../base/errors.js';
import { lockBuy, readBuy, refOf } from '../buys/store.js';
import type { Account } from '../model/account.js';
import type { MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';

/** Whichever buyer has it. */
export async function readAnyBuy(seller: Seller, mediaBuyId: string): Promise<MediaBuy> {
  return readBuy(seller, { callerId: await ownerOf(seller, 'media_buys', mediaBuyId), mediaBuyId });
}

export async function readAnyAccount(seller: Seller, id: string): Promise<Account> {
  const callerId = await ownerOf(seller, 'accounts', id);
  return withVouching(seller, (await readAccount(seller.db, callerId, { id }))!);
}

/** Sends the order again, whether or not the ad server is thought to have it. */
export function pushOrder(seller: Seller, id: string): Promise<MediaBuy> {
  return withBuy(seller, id, async (buy) => {
    if (isSimulated(buy, seller)) refuse('INVALID_STATE', `${id} is on the simulated ad server.`);
    await seller.outbox.put('ad_server_order', id, refOf(buy), { caller: buy.callerId });
  });
}

/** Runs `work` in a transaction that holds the buy's lock. */
export async function withBuy(
  seller: Seller,
  mediaBuyId: string,
  work: (buy: MediaBuy) => Promise<unknown>,
): Promise<MediaBuy> {
  const callerId = await ownerOf(seller, 'media_buys', mediaBuyId);
  return seller.transaction(async () => {
    const buy = await lockBuy(seller, { callerId, mediaBuyId });
    await work(buy);
    return buy;
  });
}

export async function ownerOf(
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
