import type { AdcpContext, SellerState } from 'adcp-codegen/runtime';
import type { BillingParty, Duration, PaymentTerms, ReachUnit, Targeting } from '../spec/index.js';
import type { AdServer } from './ad-server.js';
import type { MediaBuy } from './buy.js';
import type { Catalogue } from './catalogue.js';
import type { SignalServices } from './signals.js';
import type { Rules } from './rules.js';
import type { FieldLists } from './field-lists.js';

export interface AdServers {
  /** Absent while the ad server is simulated. Sandbox accounts never reach it. */
  live?: AdServer;
}

/** What you declare to buyers, and what the core holds their requests to. */
export interface Supported {
  billing: readonly BillingParty[];
  /** The terms that a buyer may choose without the staff. Default: prepay, net_15 and net_30. */
  paymentTerms?: readonly PaymentTerms[];
  targeting: readonly (keyof Targeting)[];
  /** Whether your review may hold a creative for a person. */
  holdsCreatives?: boolean;
  /** From AdCP 3.2: whether the ad server keeps to the `dailyBudgetCap` of an order and its items. */
  dailyCaps?: boolean;
  /** With `frequency_cap` in `targeting`: what the ad server can count by, and over which windows. */
  frequencyCaps?: { per: readonly ReachUnit[]; windows: readonly Duration['unit'][] };
}

/** The part of `context.services` that the core fills in. */
export interface CoreServices {
  kinds: readonly ('seller' | 'signals')[];
  /** Whether any kind has a real adapter, so that real money is at stake. */
  isLive: boolean;
  /** Whether `get_products` drafts proposals, as `sales-proposal-mode` claims. */
  makesProposals: boolean;
  /** Empty in an agent that sells no media. */
  catalogue: Catalogue;
  supported: Supported;
  rules: Rules;
  fields: FieldLists;
  adServers: AdServers;
  signals?: SignalServices;
  /** Whether an order that needs no approval is still answered with a task. Only a sandbox has it. */
  wantsTask?: (buy: MediaBuy, call: Pick<AdcpContext, 'pushTarget'>) => boolean;
}

/** What changing a buy needs. A handler's context is one, and the operator's command makes its own. */
export interface Seller extends SellerState {
  services: CoreServices;
  /** The member of staff who is at work, if any. */
  staff?: string;
}

declare module 'adcp-codegen/runtime' {
  interface Services extends CoreServices {}
}
