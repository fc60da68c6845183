/** Names a buy in the outbox. Each entry reads the buy anew, so it never sends a stale one. */
export interface BuyRef {
  callerId: string;
  mediaBuyId: string;
}

/** A changed creative whose buys are still to be reviewed again, in order of their ids. */
export interface Recheck {
  callerId: string;
  scope: string;
  creativeId: string;
  /** Stands for the creative's content and status. If those change, the pass starts again. */
  version: string;
  after: string;
  /** Absent if the seller made the change. */
  buyerId?: string;
}

declare module 'adcp-codegen/runtime' {
  interface OutboxPayloads {
    ad_server_order: BuyRef;
    buy_clock: BuyRef;
    delivery_report: BuyRef;
    delivery_refresh: BuyRef;
    creative_recheck: Recheck;
  }
}
