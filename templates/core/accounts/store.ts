import type { AccountReference, Database } from 'adcp-codegen/runtime';
import { lock } from '../db/lock.js';
import { isStorableId } from '../db/tables.js';
import { digest } from '../base/ids.js';
import type { Account } from '../model/account.js';

export function naturalKey(reference: AccountReference): string {
  const { brand, operator, sandbox } = reference;
  const qualifiers = qualifiersOf(reference);
  // Left out when there are none, so that the keys stored under AdCP 3.1 still match.
  const more = qualifiers.some((each) => each !== undefined) ? qualifiers : [];
  return digest(brand?.domain, brand?.brand_id, operator, sandbox === true, ...more);
}

function qualifiersOf({ brand, operator_unit, currency }: AccountReference): unknown[] {
  const countries =
    brand && 'countries' in brand && Array.isArray(brand.countries) ? brand.countries : undefined;
  return [countries?.map(String).sort(), operator_unit?.id, currency];
}

export async function findAccount(
  db: Database,
  callerId: string,
  key: { id: string } | { natural_key: string },
): Promise<Account | undefined> {
  if ('id' in key && !isStorableId(key.id)) return undefined;
  const row = await db
    .selectFrom('accounts')
    .select('body')
    .where((where) => where.and({ caller_id: callerId, ...key }))
    .executeTakeFirst();
  return row && (JSON.parse(row.body) as Account);
}

/** Take this before reading an account in order to change it. */
export function lockAccounts(db: Database, callerId: string): Promise<void> {
  return lock(db, `accounts:${callerId}`);
}

export async function saveAccount(db: Database, account: Account): Promise<void> {
  const row = rowOf(account);
  await db
    .insertInto('accounts')
    .values(row)
    .onConflict((conflict) => conflict.columns(['caller_id', 'id']).doUpdateSet(row))
    .execute();
}

/** Stores an account that the buyer uses without having synced it. */
export async function ensureAccount(db: Database, account: Account): Promise<void> {
  await db
    .insertInto('accounts')
    .values(rowOf(account))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

function rowOf(account: Account) {
  return {
    caller_id: account.callerId,
    id: account.id,
    natural_key: naturalKey(account),
    status: account.status,
    sandbox: account.sandbox ? (1 as const) : (0 as const),
    body: JSON.stringify(account),
  };
}
