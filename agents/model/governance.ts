import type { Account } from './account.js';
import type { MediaBuy } from './buy.js';
import type { Seller } from './services.js';

/** A buyer's request to commit spend, as its governance agent saw it. */
export interface Intent {
  /** The request's own `governance_context`. A stored one never stands in for it. */
  token: string | undefined;
  planId: string | undefined;
  tool: string;
  /** As it was sent, since the token signs a hash of that. */
  request: Readonly<Record<string, unknown>>;
  release: string;
  /** The same on a retry, which alone may bring the same token again. */
  requestKey: string;
  /** This agent's address, which the token must be made out to. */
  publicUrl: string;
  /** The buyer's own address, if the seller knows it. */
  callerUrl: string | undefined;
}

/** A new buy, or a change from `before`, that is about to commit spend. */
export interface Clearance {
  buy: MediaBuy;
  before?: MediaBuy;
  account: Account;
  /** Absent when the staff approve an order, whose token was checked when it was taken. */
  intent?: Intent;
  context: Seller & { signal: AbortSignal };
}
