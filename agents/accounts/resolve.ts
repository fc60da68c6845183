import type {
  Account,
  AccountContext,
  AccountReference,
  AdcpErrorCode,
} from 'adcp-codegen/runtime';
import type { AccountStatus } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { digest } from '../base/ids.js';
import type { Seller } from '../model/services.js';
import { accountFor, type Found, keepAccount } from './admission.js';
import { withBrandGovernance } from './brand.js';
import { sizeProblem } from './settings.js';
import { ensureAccount, lockAccounts, naturalKey, readAccount } from './store.js';
import { SETUP } from './view.js';
import type { AccountLookup } from '../model/rules.js';

/** The account statuses in which a tool works. A tool that is not here works in all of them. */
const OPEN_IN: Record<string, readonly AccountStatus[] | undefined> = {
  create_media_buy: ['active'],
  buy_products: ['active'],
  list_products: ['active', 'payment_required'],
  request_proposals: ['active', 'payment_required'],
  refine_proposals: ['active', 'payment_required'],
  accept_proposal: ['active', 'payment_required'],
  control_media_buy: ['active', 'payment_required'],
  get_products: ['active', 'payment_required'],
  get_signals: ['active', 'payment_required'],
  update_media_buy: ['active', 'payment_required'],
  sync_creatives: ['active', 'payment_required'],
  get_media_buys: ['active', 'payment_required', 'suspended'],
  get_media_buy_delivery: ['active', 'payment_required', 'suspended'],
};

const REFUSALS: Partial<Record<AccountStatus, AdcpErrorCode>> = {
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
  const { tool, db, services } = context;
  let found = await accountFor(reference, context);
  if (!found) return undefined;
  const isRead = /^(get|list)_/.test(tool);
  // In `list_accounts` the reference is only a filter. An account that stands alone has nothing to
  // show the staff, so an order stores it only once it is taken.
  const mayWait = found.account.standsAlone && (isRead || tool.endsWith('_media_buy'));
  const isUse = tool !== 'list_accounts' && !mayWait;
  if (!found.isStored && isUse) found = await storeNew(reference, context);
  services.rules.checkAccountStatus(found.account, tool);
  return isRead ? found.account : withBrandGovernance(db, found.account);
}

/** Stores it before it is used, so that the staff see it and a suspension of its brand finds it. */
async function storeNew(reference: AccountReference, context: AccountContext): Promise<Found> {
  await context.buyers.refresh();
  return context.transaction(async (db) => {
    await lockAccounts(db, context.caller.id);
    const found = (await accountFor(reference, context))!;
    const tooLarge = sizeProblem(found.account);
    if (tooLarge) refuse(tooLarge.code, tooLarge.message, 'account');
    await keepAccount(context, found);
    return found;
  });
}

export function checkAccountStatus({ status }: Account, tool: string): void {
  if (OPEN_IN[tool]?.includes(status) !== false) return;
  if (status === 'pending_approval')
    refuse('ACCOUNT_SETUP_REQUIRED', SETUP.message, 'account', { setup: SETUP });
  refuse(REFUSALS[status] ?? 'INVALID_STATE', `The account is ${status}.`, 'account');
}

/**
 * Throws unless the account may take on spend now. Call it in the transaction that books, under the
 * lock on the account's scope: a suspension then either comes first, or finds the buy and pauses it.
 */
export async function confirmAccount(seller: Seller, account: Account): Promise<void> {
  const { callerId, id } = account;
  const stored = await readAccount(seller.db, callerId, { id });
  seller.services.rules.checkAccountStatus(stored ?? account, 'create_media_buy');
  if (!stored) await ensureAccount(seller.db, account);
  await confirmBuyer(seller, callerId);
}

export async function confirmBuyer({ buyers }: Seller, callerId: string): Promise<void> {
  if (await buyers.isSuspended(callerId)) refuse('AGENT_SUSPENDED', 'The buyer is suspended.');
}

export function lookUpAccount(
  reference: AccountReference,
  { db, caller }: AccountLookup,
): Promise<Account | undefined> {
  const id = reference.account_id;
  return readAccount(
    db,
    caller.id,
    id === undefined ? { natural_key: naturalKey(reference) } : { id },
  );
}

/** `accountFor` then decides its status. */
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
  return { id, callerId: caller.id, scope: id, sandbox, ...identity, billing, status: 'active' };
}
