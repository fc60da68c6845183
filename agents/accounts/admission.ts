import type { AccountContext, AccountReference } from 'adcp-codegen/runtime';
import type { Account } from '../model/account.js';
import type { CoreServices, Seller } from '../model/services.js';
import type { AccountStatus } from '../spec/index.js';
import { tellStaff } from '../staff/tell.js';
import { brandStatuses, HOLDS } from './brand.js';
import { saveAccount } from './store.js';

type Asker = Seller & Pick<AccountContext, 'caller'>;

export interface Found {
  account: Account;
  isStored: boolean;
}

/** The stored account, or else the one that the reference would get now. */
export async function accountFor(
  reference: AccountReference,
  context: Asker,
): Promise<Found | undefined> {
  const { rules } = context.services;
  const stored = await rules.lookUpAccount(reference, context);
  const known = stored ?? rules.newAccount(reference, context);
  if (!known) return undefined;
  const account = withVouching(context, known);
  if (!stored && !account.standsAlone) account.status = await startingStatus(context, account);
  return { account, isStored: stored !== undefined };
}

/** A stored account may be older than its entry in `ADCP_BUYER_OPERATORS`. */
export function withVouching({ buyers }: Seller, account: Account): Account {
  const isVouchedFor = buyers.mayActFor(account.callerId, account.operator);
  return isVouchedFor ? { ...account, operatorVerified: true } : account;
}

/** Anyone can claim to be any agency, so where money is at stake the staff must have said so. */
export function mustWait({ operatorVerified }: Account, { isLive }: CoreServices): boolean {
  return isLive && !operatorVerified;
}

export async function startingStatus(seller: Seller, account: Account): Promise<AccountStatus> {
  const { db, services } = seller;
  const wanted = account.status === 'active' ? services.rules.firstStatus(account) : account.status;
  if (wanted === 'rejected' || wanted === 'closed' || wanted === 'pending_approval') return wanted;
  const others = await brandStatuses(db, account);
  // A new spelling must not undo what the staff decided, unless they have taken the brand back.
  const wasTurnedAway = (others.has('closed') || others.has('rejected')) && !others.has('active');
  if (wasTurnedAway || services.rules.mustWait(account, services)) return 'pending_approval';
  return HOLDS.find((hold) => hold === wanted || others.has(hold)) ?? wanted;
}

/** Call it under the lock on the buyer's accounts. */
export async function keepAccount(seller: Seller, { account, isStored }: Found): Promise<void> {
  await saveAccount(seller.db, account);
  if (isStored || account.status !== 'pending_approval') return;
  const { callerId, brand, operator } = account;
  await tellStaff(seller, {
    key: `accounts/${callerId}`,
    text: `${callerId} asks for an account for ${brand.domain}, as ${operator}.`,
  });
}
