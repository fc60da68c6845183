import type { AccountReference, Database } from 'adcp-codegen/runtime';
import { lock } from '../db/lock.js';
import { prepared } from '../db/prepared.js';
import { isStorableId } from '../db/tables.js';
import { digest } from '../base/ids.js';
import { now } from '../base/time.js';
import { type Account, brandDomainOf } from '../model/account.js';
import { withBrandGovernance } from './brand.js';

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

/** A stored account, with the governance agent that binds it. */
export async function findAccount(
  db: Database,
  callerId: string,
  key: { id: string },
): Promise<Account | undefined> {
  const account = await readAccount(db, callerId, key);
  return account && withBrandGovernance(db, account);
}

/** An account just as it is stored. */
export async function readAccount(
  db: Database,
  callerId: string,
  key: { id: string } | { natural_key: string },
): Promise<Account | undefined> {
  if ('id' in key && !isStorableId(key.id)) return undefined;
  const { rows } = await ('id' in key
    ? selectById(db, { callerId, key: key.id })
    : selectByNaturalKey(db, { callerId, key: key.natural_key }));
  return rows[0] && (JSON.parse(rows[0].body) as Account);
}

const selectBy = (column: 'id' | 'natural_key') =>
  prepared((db, { callerId, key }: { callerId: string; key: string }) =>
    db
      .selectFrom('accounts')
      .select('body')
      .where('caller_id', '=', callerId)
      .where(column, '=', key),
  );
const [selectById, selectByNaturalKey] = [selectBy('id'), selectBy('natural_key')];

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
  await fileUnderBrand(db, account);
}

async function fileUnderBrand(db: Database, { callerId, id, brand }: Account): Promise<void> {
  await db
    .insertInto('account_brands')
    .values({ caller_id: callerId, account_id: id, domain: brandDomainOf(brand), governed_at: '' })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Makes a stored account's agent that of the brand's other accounts, unless they have their own. */
export async function markGoverned(db: Database, { callerId, id }: Account): Promise<void> {
  await db
    .updateTable('account_brands')
    .set({ governed_at: now() })
    .where((where) => where.and({ caller_id: callerId, account_id: id }))
    .execute();
}

/** Stores a sandbox account that a test uses without having synced it. */
export async function ensureAccount(db: Database, account: Account): Promise<void> {
  await db
    .insertInto('accounts')
    .values(rowOf(account))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await fileUnderBrand(db, account);
}

function rowOf({ governedThrough, ...account }: Account) {
  if (governedThrough) delete account.governanceAgents;
  return {
    caller_id: account.callerId,
    id: account.id,
    natural_key: naturalKey(account),
    status: account.status,
    sandbox: account.sandbox ? (1 as const) : (0 as const),
    body: JSON.stringify(account),
  };
}
