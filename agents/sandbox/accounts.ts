import type { Account } from '../model/account.js';
import type { AccountLookup } from '../model/rules.js';

/** Stands in where a test names no account that exists. */
export function defaultSandboxAccount(context: AccountLookup): Account {
  const domain = 'sandbox.invalid';
  const reference = { brand: { domain }, operator: domain, sandbox: true };
  return context.services.rules.newAccount(reference, context)!;
}
