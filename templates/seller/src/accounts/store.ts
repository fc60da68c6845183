import type { Account, AccountReference, Database } from 'adcp-codegen/runtime';
import type { BrandRef } from '../../generated/types/core/brand-ref.js';
import type { BusinessEntity } from '../../generated/types/core/business-entity.js';
import type { NotificationConfig } from '../../generated/types/core/notification-config.js';
import type { SyncGovernanceRequest } from '../../generated/types/account/sync-governance-request.js';
import type { AccountStatus } from '../../generated/types/enums/account-status.js';
import type { BillingParty } from '../../generated/types/enums/billing-party.js';
import type { PaymentTerms } from '../../generated/types/enums/payment-terms.js';
import { lock } from '../db/lock.js';
import { isStorableId } from '../db/tables.js';
import { digest } from '../ids.js';

declare module 'adcp-codegen/runtime' {
  interface Account {
    callerId: string;
    /** Owns the account's buys and creatives, and names the lock that guards them. */
    scope: string;
    status: AccountStatus;
    brand: BrandRef;
    operator: string;
    billing: BillingParty;
    billingEntity?: BusinessEntity;
    paymentTerms?: PaymentTerms;
    notificationConfigs?: NotificationConfig[];
    governanceAgents?: SyncGovernanceRequest['accounts'][number]['governance_agents'];
  }
}

export function naturalKey({ brand, operator, sandbox }: AccountReference): string {
  return digest(brand?.domain, brand?.brand_id, operator, sandbox === true);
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
