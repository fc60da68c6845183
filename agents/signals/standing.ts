import { confirmAccount, confirmBuyer } from '../accounts/resolve.js';
import { refuse } from '../base/errors.js';
import { creditOf } from '../ledger/credit.js';
import type { Seller } from '../model/services.js';
import type { Activation } from '../model/signals.js';
import { interrupt, switched } from './activation.js';
import type { Purchase } from './plan.js';
import { activationsOfBuyer, type Holder, lockActivations, saveActivation } from './store.js';

/* What a buyer's standing with the seller means for its signals. */

/** Call it under `lockActivations`: a suspension then either comes first, or finds the activation. */
export async function confirmHolder(seller: Seller, { buyer, account }: Holder): Promise<void> {
  if (account) await confirmAccount(seller, account);
  else await confirmBuyer(seller, buyer);
}

/** An activation has no budget, so it needs only that some credit is left in its price's currency. */
export async function requireCredit(seller: Seller, { holder, price }: Purchase): Promise<void> {
  if (!price || holder.isSimulated) return;
  const limits = (await creditOf(seller, holder.buyer)).filter(({ left }) => left !== undefined);
  const { currency } = price;
  const usable = limits.filter((each) => each.currency === (currency ?? each.currency));
  if (limits.length === 0 || usable.some(({ left }) => left! > 0)) return;
  const message =
    usable.length > 0
      ? 'Your credit limit is used up.'
      : `You have credit only in ${limits.map((each) => each.currency).join(', ')}.`;
  refuse('BUDGET_EXCEEDED', message, undefined, { available_credit: 0, currency });
}

/**
 * Takes signals off their destinations for as long as their account or buyer is locked out, as its
 * buys are paused. Call it in the transaction that changes either.
 */
export async function bringSignalsInLine(seller: Seller, buyer: string): Promise<void> {
  await lockActivations(seller.db, buyer);
  const all = await activationsOfBuyer(seller.db, buyer);
  if (all.length === 0) return;
  const mustBeOff = await lockOutOf(seller, buyer);
  for (const activation of all.filter((each) => each.isHeld && !mustBeOff(each)))
    await saveActivation(seller, switched(activation, true));

  const active = all.filter((each) => each.isActive && mustBeOff(each));
  const reason = 'The account or its buyer is suspended or closed.';
  for (const each of await interrupt(seller, active, reason)) {
    if (each.isActive) await saveActivation(seller, { ...switched(each, false), isHeld: true });
  }
}

async function lockOutOf({ db, buyers }: Seller, buyer: string) {
  const isSuspended = await buyers.isSuspended(buyer);
  const accounts = await db
    .selectFrom('accounts')
    .select(['id', 'status', 'sandbox'])
    .where('caller_id', '=', buyer)
    .execute();
  // One that was made before the buyer had an account goes with the last that could use it.
  return ({ account }: Activation) => {
    const own = accounts.filter((row) => (account ? row.id === account.id : !row.sandbox));
    const has = (...statuses: string[]) => own.some((row) => statuses.includes(row.status));
    return isSuspended || (has('suspended', 'closed') && !has('active', 'payment_required'));
  };
}
