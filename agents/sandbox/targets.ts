import type { ScenarioContext } from 'adcp-codegen/runtime';
import { findBuy, readerFor } from '../buys/store.js';
import { findCreative } from '../creatives/store.js';
import { lock } from '../db/lock.js';
import type { Account } from '../model/account.js';
import type { AccountLookup } from '../model/rules.js';
import { idParam, notFound, type Params } from './params.js';

/*
 * Scenarios find their targets here, always within a sandbox account's scope, so none can reach a
 * live buy or creative. Call these in a transaction.
 */

export async function lockedBuy(params: Params, context: ScenarioContext) {
  const id = idParam(params, 'media_buy_id');
  const account = await lockedSandbox(context);
  const buy = await findBuy(readerFor(context, context.caller.id, account), id);
  return buy ?? notFound('media buy');
}

export async function lockedCreative(params: Params, context: ScenarioContext) {
  const id = idParam(params, 'creative_id');
  const owner = await lockedSandbox(context);
  const creative = await findCreative(context.db, owner.scope, id);
  return { creative: creative ?? notFound('creative'), owner };
}

export async function lockedSandbox(context: ScenarioContext) {
  const account = context.account ?? defaultSandboxAccount(context);
  await lock(context.db, account.scope);
  return account;
}

/** Stands in where a test names no account that exists. */
export function defaultSandboxAccount(context: AccountLookup): Account {
  const domain = 'sandbox.invalid';
  const reference = { brand: { domain }, operator: domain, sandbox: true };
  return context.services.rules.newAccount(reference, context)!;
}
