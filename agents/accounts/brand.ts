// A buyer can spell many accounts for one brand. What binds one of them binds them all.
import type { Database } from 'adcp-codegen/runtime';
import { prepared } from '../db/prepared.js';
import { type Account, brandDomainOf } from '../model/account.js';
import type { AccountStatus, PaymentTerms } from '../spec/index.js';

/** The statuses that spread to the brand's other accounts, strictest first. */
export const HOLDS: readonly AccountStatus[] = ['suspended', 'payment_required'];

function keyOf({ callerId, id, brand, sandbox }: Account) {
  return { callerId, id, domain: brandDomainOf(brand), sandbox: sandbox ? 1 : 0 } as const;
}

type Key = ReturnType<typeof keyOf>;

function othersOf(db: Database, { callerId, id, domain }: Key) {
  return db
    .selectFrom('account_brands')
    .innerJoin('accounts', (join) =>
      join
        .onRef('accounts.caller_id', '=', 'account_brands.caller_id')
        .onRef('accounts.id', '=', 'account_brands.account_id'),
    )
    .where('account_brands.caller_id', '=', callerId)
    .where('domain', '=', domain)
    .where('account_id', '<>', id);
}

/** Nothing that is done to a sandbox account reaches a real one. */
function bindersOf(db: Database, key: Key) {
  return othersOf(db, key).where('sandbox', '<=', key.sandbox);
}

/** The statuses of the accounts that bind this one. */
export async function brandStatuses(db: Database, account: Account): Promise<Set<string>> {
  const rows = await bindersOf(db, keyOf(account)).select('status').distinct().execute();
  return new Set(rows.map((row) => row.status));
}

/** The terms that the staff have granted to the accounts that bind this one. */
export async function brandTerms(db: Database, account: Account): Promise<PaymentTerms[]> {
  const rows = await bindersOf(db, keyOf(account)).select('body').execute();
  return rows.flatMap((row) => (JSON.parse(row.body) as Account).grantedTerms ?? []);
}

/** The accounts that this one binds, of those in one of these statuses. */
export async function boundBy(
  db: Database,
  account: Account,
  statuses: readonly AccountStatus[],
): Promise<Account[]> {
  const rows = await othersOf(db, keyOf(account))
    .$if(account.sandbox, (query) => query.where('sandbox', '=', 1))
    .where('status', 'in', statuses)
    .select('body')
    .execute();
  return rows.map((row) => JSON.parse(row.body) as Account).filter((each) => !each.standsAlone);
}

const selectLastGoverned = prepared((db, key: Key) =>
  bindersOf(db, key)
    .where('governed_at', '>', '')
    .select('body')
    .orderBy('governed_at', 'desc')
    .limit(1),
);

/** An account with no governance agent of its own has the one last registered for its brand. */
export async function withBrandGovernance(db: Database, account: Account): Promise<Account> {
  if (account.governanceAgents?.length || account.standsAlone) return account;
  const [row] = (await selectLastGoverned(db, keyOf(account))).rows;
  if (!row) return account;
  const { id, governanceAgents } = JSON.parse(row.body) as Account;
  return { ...account, governanceAgents, governedThrough: id };
}
