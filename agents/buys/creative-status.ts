import type { CreativeStatus } from '../spec/index.js';
import { now } from '../base/time.js';
import { writeCreative } from '../creatives/store.js';
import type { Account } from '../model/account.js';
import type { Creative } from '../model/creative.js';
import type { Seller } from '../model/services.js';
import { AffectedBuys } from './affected.js';

/** The seller's decision on a creative, carried to its buys. Call it under the lock on the scope. */
export async function setCreativeStatus(
  seller: Seller,
  owner: Pick<Account, 'scope' | 'callerId'>,
  creative: Creative,
  { status, rejectionReason }: { status: CreativeStatus; rejectionReason?: string },
): Promise<void> {
  const decided = { ...creative, status, rejectionReason, updatedAt: now() };
  await writeCreative(seller.db, owner, decided);
  const buys = new AffectedBuys(seller, owner);
  buys.noteChangeOf(decided);
  await buys.save();
}
