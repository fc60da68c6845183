import type { Account } from 'adcp-codegen/runtime';
import type { BusinessEntity } from '../spec/index.js';
import { brandKeyOf } from './identity.js';

export const SETUP = {
  message:
    'The account waits for our staff to approve it. list_accounts shows when they have. ' +
    'Until then, search with no `account`.',
};

/** An account as buyers see it. Bank details and credentials are write-only. */
export function accountView(account: Account) {
  const { operator_unit: unit } = account;
  return {
    account_id: account.id,
    name: `${account.brand.domain} via ${account.operator}`,
    status: account.status,
    setup: account.status === 'pending_approval' ? SETUP : undefined,
    brand: brandKeyOf(account.brand),
    operator: account.operator,
    operator_unit: unit && { id: unit.id, name: unit.name },
    currency: account.currency,
    timezone: account.timezone ?? 'UTC',
    billing: account.billing,
    billing_entity: withoutBank(account.billingEntity),
    payment_terms: account.paymentTerms,
    sandbox: account.sandbox,
    notification_configs: account.notificationConfigs?.map((config) => ({
      ...config,
      authentication: config.authentication && { schemes: config.authentication.schemes },
    })),
  };
}

export function withoutBank(entity: BusinessEntity | undefined): BusinessEntity | undefined {
  return entity && { ...entity, bank: undefined };
}
