import type { Account, Database, SellerState } from 'adcp-codegen/runtime';
import { digest } from '../base/ids.js';
import { now } from '../base/time.js';
import { lock } from '../db/lock.js';
import type { Activation } from '../model/signals.js';

/** Whose activations a call sees and changes. */
export interface Holder {
  buyer: string;
  account: Account | undefined;
  /** Simulated activations are kept apart, so that none passes for real once an adapter is set. */
  isSimulated: boolean;
}

/** Take this before reading an activation in order to change it. */
export function lockActivations(db: Database, buyer: string): Promise<void> {
  return lock(db, `signals:${buyer}`);
}

export function holderKey({ isSimulated, account }: Pick<Activation, 'isSimulated' | 'account'>) {
  return `${isSimulated ? 'simulated' : 'real'}/${account?.id ?? ''}`;
}

/** The account's own, and those that the buyer made before it had any account. */
export async function activationsOf(db: Database, holder: Holder, signalIds: string[]) {
  if (signalIds.length === 0) return [];
  const holders = [holderKey(holder), holderKey({ isSimulated: holder.isSimulated })];
  const query = ofBuyer(db, holder.buyer).where('holder', 'in', holders);
  return parsed(await query.where('signal_id', 'in', signalIds.map(storable)).execute());
}

export async function activationsOfBuyer(db: Database, buyer: string) {
  return parsed(await ofBuyer(db, buyer).execute());
}

/** In the order of `ids`. */
export async function activationsById(db: Database, buyer: string, ids: string[]) {
  const found = parsed(await ofBuyer(db, buyer).where('id', 'in', ids).execute());
  return found.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

export async function latestActivations(db: Database, limit: number, skip = 0) {
  const all = db.selectFrom('signal_activations').select('body').orderBy('updated_at', 'desc');
  return parsed(await all.orderBy('id').limit(limit).offset(skip).execute());
}

/** The only way to change one. A revision that its destination lacks goes to the outbox. */
export async function saveActivation({ db, outbox }: SellerState, activation: Activation) {
  const { buyer, id } = activation;
  const row = {
    caller_id: buyer,
    id,
    holder: holderKey(activation),
    signal_id: storable(activation.signalId),
    updated_at: now(),
    body: JSON.stringify(activation),
  };
  await db
    .insertInto('signal_activations')
    .values(row)
    .onConflict((conflict) => conflict.columns(['caller_id', 'id']).doUpdateSet(row))
    .execute();
  if (!activation.isSettled)
    await outbox.put('signal_activation', id, { buyer, id }, { caller: buyer });
}

function ofBuyer(db: Database, buyer: string) {
  return db.selectFrom('signal_activations').select('body').where('caller_id', '=', buyer);
}

/** PostgreSQL takes no NUL, and no very long key in an index. */
function storable(signalId: string): string {
  return digest(signalId);
}

function parsed(rows: { body: string }[]): Activation[] {
  return rows.map((row) => JSON.parse(row.body) as Activation);
}
