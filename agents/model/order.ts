import type { AdcpContext } from 'adcp-codegen/runtime';
import type {
  CreateMediaBuyRequest,
  PackageRequest,
  PackageUpdate,
  UpdateMediaBuyRequest,
} from '../spec/index.js';
import type { Account } from './account.js';
import type { Offer } from './catalogue.js';
import type { AcceptedProposal } from './proposal.js';

/*
 * All that a buyer can ask for, whichever tool or release it uses. Each handler turns its request
 * into a `BuyOrder` or a `Change`. Proposals store parts of them, so a field here is never renamed.
 */

/** A call that names an account. */
export type BuyerCall = AdcpContext<{ account: object }>;

/** Who is buying, and what is on offer to them. */
export interface Customer {
  account: Account;
  offer: Offer;
  call: AdcpContext;
}

export type OrderTool = 'create_media_buy' | 'buy_products' | 'accept_proposal';
export type ChangeTool = 'update_media_buy' | 'control_media_buy' | 'accept_proposal';

/** What can be said of a whole buy, new or running. In a change, `null` removes a setting. */
export interface BuySettings
  extends
    Pick<
      UpdateMediaBuyRequest,
      | 'name'
      | 'paused'
      | 'total_budget'
      | 'budget_allocation'
      | 'daily_budget_cap'
      | 'budget_cap_timezone'
      | 'pacing'
      | 'bidding'
      | 'invoice_recipient'
      | 'reporting_webhook'
      | 'governance_context'
    >,
    Pick<CreateMediaBuyRequest, 'po_number' | 'plan_id'> {}

export interface BuyOrder
  extends
    BuySettings,
    Pick<
      CreateMediaBuyRequest,
      | 'idempotency_key'
      | 'brand'
      | 'start_time'
      | 'end_time'
      | 'agency_estimate_number'
      | 'advertiser_industry'
      | 'context'
    > {
  packages: PackageOrder[];
}

export interface Change
  extends
    BuySettings,
    Pick<
      UpdateMediaBuyRequest,
      'media_buy_id' | 'revision' | 'canceled' | 'cancellation_reason' | 'start_time' | 'end_time'
    > {
  packages?: PackageChange[];
  new_packages?: PackageOrder[];
  /** The seller has quoted for it, so it may go beyond the terms that were last accepted. */
  isAmendment?: boolean;
  /** Those terms from now on. */
  accepted?: AcceptedProposal;
}

type PackageSettings = Pick<
  PackageUpdate,
  | 'budget'
  | 'impressions'
  | 'daily_budget_cap'
  | 'pacing'
  | 'bid_price'
  | 'bidding'
  | 'start_time'
  | 'end_time'
  | 'paused'
  | 'targeting_overlay'
  | 'optimization_goals'
  | 'creative_assignments'
  | 'creatives'
  | 'context'
  | 'ext'
>;

export interface PackageOrder
  extends
    PackageSettings,
    Pick<
      PackageRequest,
      | 'product_id'
      | 'pricing_option_id'
      | 'format_ids'
      | 'format_option_refs'
      | 'format_kind'
      | 'params'
      | 'measurement_terms'
      | 'agency_estimate_number'
    > {}

export interface PackageChange
  extends PackageSettings, Pick<PackageUpdate, 'package_id' | 'canceled' | 'cancellation_reason'> {}
