import type { Account } from 'adcp-codegen/runtime';
import type { BusinessEntity } from '../spec/index.js';
import type { Seller } from '../model/services.js';

/** An account as buyers see it. Bank details and credentials are write-only. */
export function accountView(account: Account, { services }: Pick<Seller, 'services'>) {
  return {
    account_id: account.id,
    name: `${account.brand.domain} via ${account.operator}`,
    status: account.status,
    brand: { domain: account.brand.domain, brand_id: account.brand.brand_id },
    operator: account.operator,
    billing: account.billing,
    billing_entity: withoutBank(account.billingEntity),
    payment_terms: account.paymentTerms,
    sandbox: account.sandbox,
    notification_configs: account.notificationConfigs?.map((config) => ({
      ...config,
      authentication: config.authentication && { schemes: config.authentication.schemes },
    })),
    ...services.release.accountView?.(account),
  };
}

export function withoutBank(entity: BusinessEntity | undefined): BusinessEntity | undefined {
  return entity && { ...entity, bank: undefined };
}
