import { isRecord } from '../../json.js';
import { digest } from '../protocol/digest.js';
import type { Account, AccountContext, AccountReference } from '../api/types.js';

/** Checked here too, since a tool's schema may let an `account` of any shape through. */
export function namesAccount(value: unknown): value is AccountReference {
  if (!isRecord(value)) return false;
  const { account_id: id, brand, operator } = value;
  if (id !== undefined) return typeof id === 'string';
  return isRecord(brand) && typeof brand['domain'] === 'string' && typeof operator === 'string';
}

/** For a seller that stores no accounts: each reference is one that only its caller can reach. */
export function derivedAccount(reference: AccountReference, { caller }: AccountContext): Account {
  const sandbox = reference.sandbox === true;
  const brand = [reference.brand?.domain, reference.brand?.brand_id];
  const id = `acc_${digest(caller.id, { ...reference, brand, sandbox }).slice(0, 32)}`;
  return { id, sandbox } as Account;
}
