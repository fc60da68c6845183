import type {
  AccountStatus,
  BillingParty,
  BrandRef,
  BusinessEntity,
  NotificationConfig,
  PaymentTerms,
  SyncGovernanceRequest,
} from '../spec/index.js';
import type { PushTarget } from 'adcp-codegen/runtime';

declare module 'adcp-codegen/runtime' {
  /** From AdCP 3.2, these tell apart the accounts of one brand and operator. */
  interface AccountReference {
    operator_unit?: { id: string; name?: string };
    /** The only one that the account buys in. */
    currency?: string;
  }

  interface Account extends Pick<AccountReference, 'operator_unit' | 'currency'> {
    callerId: string;
    /** Owns the account's buys and creatives, and names the lock that guards them. */
    scope: string;
    status: AccountStatus;
    brand: BrandRef;
    operator: string;
    /** An IANA name, which buyers on AdCP 3.2 are shown. Default: UTC. */
    timezone?: string;
    billing: BillingParty;
    billingEntity?: BusinessEntity;
    paymentTerms?: PaymentTerms;
    notificationConfigs?: NotificationConfig[];
    /** Where the buyer hears of a change of status. */
    pushTarget?: PushTarget;
    governanceAgents?: SyncGovernanceRequest['accounts'][number]['governance_agents'];
  }
}

export type { Account } from 'adcp-codegen/runtime';
