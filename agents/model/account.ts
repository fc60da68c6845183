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
    /** What the buyer claims. Grant an operator's terms only if `operatorVerified`. */
    operator: string;
    /** The staff have vouched that the buyer acts for the operator, or approved this account. */
    operatorVerified?: boolean;
    /** An IANA name, which buyers on AdCP 3.2 are shown. Default: UTC. */
    timezone?: string;
    billing: BillingParty;
    billingEntity?: BusinessEntity;
    paymentTerms?: PaymentTerms;
    /** What the staff last set or approved. The buyer may choose none that are longer. */
    grantedTerms?: PaymentTerms;
    /** What a waiting account has asked for. Approving it grants them. */
    requestedTerms?: PaymentTerms;
    notificationConfigs?: NotificationConfig[];
    /** Where the buyer hears of a change of status. */
    pushTarget?: PushTarget;
    governanceAgents?: SyncGovernanceRequest['accounts'][number]['governance_agents'];
    /** The account of the same brand that `governanceAgents` comes from, if not from this one. */
    governedThrough?: string;
    /** Nothing binds it but its own status and agent. Only a sandbox deployment makes such ones. */
    standsAlone?: boolean;
  }
}

export type { Account } from 'adcp-codegen/runtime';

/** The same for every spelling of a brand. */
export function brandDomainOf({ domain }: { domain: string }): string {
  return domain.toLowerCase().replaceAll(/^(www\.)+|\.$/g, '');
}
