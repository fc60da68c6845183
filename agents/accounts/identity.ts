import type { AccountReference } from 'adcp-codegen/runtime';
import type { Account as AccountView, BrandKey } from '../spec/index.js';
import { problem, type Problem } from '../base/errors.js';
import type { Account } from '../model/account.js';
import type { AccountSettings } from './settings.js';

export function accountQualifiers({ operator_unit, currency }: AccountSettings): AccountReference {
  return { operator_unit, currency };
}

/** The seller assigns the time zone, and an account keeps its operator. */
export function settingsProblems(settings: AccountSettings): Problem[] {
  const keys = ['timezone', 'revision', 'operator_identity', 'destination_billing_entity'] as const;
  return keys
    .filter((key) => settings[key] !== undefined)
    .map((key) => problem('UNSUPPORTED_FEATURE', `This seller does not support ${key}.`, key));
}

/** A brand without the details that a buyer may send inline. */
export function brandKeyOf({ domain, brand_id, countries }: BrandKey): BrandKey {
  return { domain, brand_id, countries };
}

export function isSameBrand(one: BrandKey, other: BrandKey): boolean {
  return one.domain === other.domain && one.brand_id === other.brand_id;
}

export function accountView(account: Account) {
  const { operator_unit: unit, currency } = account;
  return {
    brand: brandKeyOf(account.brand),
    operator_unit: unit && { id: unit.id, name: unit.name },
    currency,
    timezone: account.timezone ?? 'UTC',
  } satisfies Partial<AccountView>;
}
