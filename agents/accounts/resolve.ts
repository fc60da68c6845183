import type {
  Account,
  AccountContext,
  AccountReference,
  AdcpErrorCode,
} from 'adcp-codegen/runtime';
import type { AccountStatus } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { digest } from '../base/ids.js';
import { findAccount, naturalKey } from './store.js';
import type { AccountLookup } from '../model/rules.js';

/** The account statuses in which a tool works. A tool that is not here works in all of them. */
const OPEN_IN: Record<string, readonly AccountStatus[] | undefined> = {
  create_media_buy: ['active'],
  buy_products: ['active'],
  list_products: ['active', 'payment_required'],
  request_proposals: ['active', 'payment_required'],
  accept_proposal: ['active', 'payment_required'],
  control_media_buy: ['active', 'payment_required'],
  get_products: ['active', 'payment_required'],
  update_media_buy: ['active', 'payment_required'],
  sync_creatives: ['active', 'payment_required'],
  get_media_buys: ['active', 'payment_required', 'suspended'],
  get_media_buy_delivery: ['active', 'payment_required', 'suspended'],
};

const REFUSALS: Partial<Record<AccountStatus, AdcpErrorCode>> = {
  pending_approval: 'ACCOUNT_SETUP_REQUIRED',
  payment_required: 'ACCOUNT_PAYMENT_REQUIRED',
  suspended: 'ACCOUNT_SUSPENDED',
};

export async function resolveAccount(
  reference: AccountReference,
  context: AccountContext,
): Promise<Account | undefined> {
  // Prices may depend on the account, and anyone can name a brand.
  if (!context.caller.id)
    refuse(
      'AUTH_MISSING',
      'An account needs a key. Leave it out to see the public catalogue.',
      'account',
    );
  const { rules } = context.services;
  const account =
    (await rules.lookUpAccount(reference, context)) ?? rules.newAccount(reference, context);
  if (account) rules.checkAccountStatus(account, context.tool);
  return account;
}

export function checkAccountStatus({ status }: Account, tool: string): void {
  if (OPEN_IN[tool]?.includes(status) === false) {
    refuse(REFUSALS[status] ?? 'INVALID_STATE', `The account is ${status}.`, 'account');
  }
}

export function lookUpAccount(
  reference: AccountReference,
  { db, caller }: AccountLookup,
): Promise<Account | undefined> {
  const id = reference.account_id;
  return findAccount(
    db,
    caller.id,
    id === undefined ? { natural_key: naturalKey(reference) } : { id },
  );
}

export function newAccount(
  reference: AccountReference,
  { caller, services }: AccountLookup,
): Account | undefined {
  const { brand, operator, operator_unit, currency, sandbox = false } = reference;
  if (!brand || !operator) return undefined;
  const id = `acct_${digest(caller.id, naturalKey(reference))}`;
  const billing = services.supported.billing[0] ?? 'operator';
  const identity = {
    brand,
    operator,
    ...(operator_unit && { operator_unit }),
    ...(currency && { currency }),
  };
  const account = { id, callerId: caller.id, scope: id, sandbox, ...identity, billing };
  return { ...account, status: services.rules.firstStatus(account) };
}
