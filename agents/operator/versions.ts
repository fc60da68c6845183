// What a page showed, in short, so that a decision on a page that has gone stale can be refused.
import type { Buyer } from '../../runtime/buyers/types.js';
import { lockAccounts } from '../accounts/store.js';
import { digest } from '../base/ids.js';
import { lock } from '../db/lock.js';
import { type Credit, creditOf } from '../ledger/credit.js';
import type { Account } from '../model/account.js';
import type { Seller } from '../model/services.js';
import { readAnyAccount, withBuy } from './interventions.js';

export function accountVersion({
  status,
  billing,
  billingEntity,
  requestedTerms,
  paymentTerms,
}: Account): string {
  return digest(status, billing, billingEntity, requestedTerms, paymentTerms);
}

/** What the buyer has committed is left out, since it moves with each buy. */
export function buyerVersion(buyer: Buyer | undefined, credit: Credit[]): string {
  const terms = credit.filter(({ limit, paid }) => limit !== undefined || paid !== 0);
  return digest(
    buyer,
    terms.map(({ currency, limit, paid }) => [currency, limit, paid]),
  );
}

/** `buyer` is the one that it is linked to. */
export function subjectVersion(buyer?: string): string {
  return digest(buyer);
}

/** That of the command's subject, which stays locked until the current transaction ends. */
export async function currentVersion(
  seller: Seller,
  command: string,
  words: string[],
): Promise<string> {
  const [id = ''] = words;
  if (command === 'buyer link' || command === 'buyer unlink') {
    await lock(seller.db, 'staff/subjects');
    const buyers = await seller.buyers.list();
    return subjectVersion(buyers.find(({ subjects }) => subjects.includes(words.at(-1)!))?.id);
  }
  if (command.startsWith('buyer ')) {
    await lock(seller.db, `staff/${id}`);
    return buyerVersion(await seller.buyers.find(id), await creditOf(seller, id));
  }
  if (command === 'account' || command === 'terms') {
    await lockAccounts(seller.db, (await readAnyAccount(seller, id)).callerId);
    return accountVersion(await readAnyAccount(seller, id));
  }
  return String((await withBuy(seller, id, async () => {})).revision);
}
