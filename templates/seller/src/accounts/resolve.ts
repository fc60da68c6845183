import type {
  Account,
  AccountContext,
  AccountReference,
  AdcpErrorCode,
} from 'adcp-codegen/runtime';
import type { AccountStatus } from '../../generated/types/enums/account-status.js';
import { refuse } from '../errors.js';
import { digest } from '../ids.js';
import { findAccount, naturalKey } from './store.js';

type Context = Pick<AccountContext, 'db' | 'caller' | 'services'>;

/** The account statuses in which a tool works. A tool that is not here works in all of them. */
const OPEN_IN: Record<string, readonly AccountStatus[] | undefined> = {
  create_media_buy: ['active'],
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

/** Runs before every handler whose request names an account. */
export async function resolveAccount(
  reference: AccountReference,
  context: AccountContext,
): Promise<Account | undefined> {
  const account =
    (await lookUpAccount(reference, context)) ??
    newAccount(reference, context) ??
    sandboxLibrary(context);
  if (account) checkStatus(account, context.tool);
  return account;
}

export function checkStatus({ status }: Account, tool: string): void {
  if (OPEN_IN[tool]?.includes(status) === false) {
    refuse(REFUSALS[status] ?? 'INVALID_STATE', `The account is ${status}.`, 'account');
  }
}

/** Finds a stored account. Another caller's account looks the same as a missing one. */
export async function lookUpAccount(
  reference: AccountReference,
  context: Context,
): Promise<Account | undefined> {
  const { db, caller } = context;
  if (reference.account_id !== undefined) {
    return findAccount(db, caller.id, { id: reference.account_id });
  }
  const account = await findAccount(db, caller.id, { natural_key: naturalKey(reference) });
  if (account || reference.sandbox !== undefined || !context.services.isSandboxServer) {
    return account;
  }
  return lookUpAccount({ ...reference, sandbox: true }, context);
}

/**
 * The account that a brand and operator get on first use, not yet stored. It is active at once,
 * since the caller holds a key of yours. For a credit check, start it as `pending_approval`.
 */
export function newAccount(reference: AccountReference, context: Context): Account | undefined {
  const { brand, operator } = reference;
  if (!brand || !operator) return undefined;
  const callerId = context.caller.id;
  const { isSandboxServer } = context.services;
  const sandbox = reference.sandbox ?? isSandboxServer;
  const id = `acct_${digest(callerId, naturalKey({ brand, operator, sandbox }))}`;
  const scope = sandbox && isSandboxServer ? sandboxScope(callerId) : id;
  return { id, callerId, scope, sandbox, status: 'active', brand, operator, billing: 'operator' };
}

/**
 * AdCP's test runner seeds under one account, buys under a second and reads under a third. So on
 * a sandbox server a caller's sandbox accounts share their buys and creatives. Live ones never do.
 */
export function sandboxScope(callerId: string): string {
  return `sandbox:${callerId}`;
}

/** The runner also lists the sandbox's creatives and formats under account ids that it never created. */
function sandboxLibrary(context: AccountContext): Account | undefined {
  const isListing = ['list_creatives', 'list_creative_formats'].includes(context.tool);
  return isListing && context.services.isSandboxServer ? defaultSandboxAccount(context) : undefined;
}

export function defaultSandboxAccount(context: Context): Account {
  const domain = 'sandbox.invalid';
  return newAccount({ brand: { domain }, operator: domain, sandbox: true }, context)!;
}
