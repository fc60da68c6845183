import type {
  BillingParty,
  BrandRef,
  CreativeAsset,
  DeliveryMetrics,
  MediaBuyStatus,
  Package,
  PricingOption,
} from '../spec/index.js';

/** All that the seller asks of an ad server. No call is made inside a transaction. */
export interface AdServer {
  /**
   * Creates the order, or makes the existing one match. It is called after the change is stored,
   * and again until it succeeds, so a second call with the same order must do no harm. Calls for
   * one order never overlap. What it returns comes back as `ids` on later calls.
   *
   * An `AdcpError` that is not transient refuses the order, and the buyer gets its message. That
   * ends a new buy, and undoes a change. A stop is sent until it is taken.
   */
  putOrder(order: Order, call: AdServerCall): Promise<unknown>;

  /**
   * What these orders delivered in the period. Give zeros for a package that delivered nothing:
   * one that is left out counts as late for six hours. Several rows for a package are added up.
   */
  report(orders: OrderKey[], period: Period, call: AdServerCall): Promise<PackageReport[]>;

  /**
   * Asked before a buy is made, or is given more to deliver: for availability or credit. An
   * `AdcpError` reaches the buyer as it is, and nothing is stored. It must book nothing.
   */
  checkOrder?(order: Order, call: AdServerCall): Promise<void>;
}

export interface AdServerCall {
  /** Aborts when the seller no longer waits for the answer. */
  signal: AbortSignal;
}

export interface OrderKey {
  /** Stands for the account. */
  scope: string;
  mediaBuyId: string;
  /** What `putOrder` last returned for this order, such as the ad server's own ids. */
  ids?: unknown;
}

export interface Order extends OrderKey {
  /** Rises with each change. A call with a lower one than the last is late, and may be dropped. */
  revision: number;
  /** The buy's. */
  status: MediaBuyStatus;
  /** The id of the caller whose buy it is. */
  buyer: string;
  account: { id: string; brand: BrandRef; operator: string; billing: BillingParty };
  brand: BrandRef;
  name?: string;
  poNumber?: string;
  agencyEstimateNumber?: string;
  advertiserIndustry?: string;
  /** The most that all items together may spend in a day. Only if you support `dailyCaps`. */
  dailyBudgetCap?: number;
  /** With any daily cap: the IANA time zone of its days. */
  budgetCapTimezone?: string;
  lineItems: LineItem[];
}

/** A buyer's bidding policy arrives as the `bid_price` that it comes to. */
export type BookedPackage = Exclude<Package, { bidding: object }> & { budget: number };

export interface LineItem {
  /** The budget, bid, pacing, targeting and creative weights that the buyer asked for. */
  package: BookedPackage;
  /** The most that this item may spend in a day. */
  dailyBudgetCap?: number;
  pricing: PricingOption;
  flight: Period;
  /** The product's: the IANA time zone of the dates in its reports. */
  reportingTimezone: string;
  /** Whether it should deliver during its flight. The ad server keeps to the flight by itself. */
  isEnabled: boolean;
  /** Only those that are approved for this package. One that fits a named format has its shape. */
  creatives: CreativeAsset[];
}

/** UTC times. The start is included and the end is not. */
export interface Period {
  start: string;
  end: string;
}

export interface PackageReport {
  packageId: string;
  totals: DeliveryMetrics & { impressions: number; spend: number };
  /** By date in the item's `reportingTimezone`. */
  daily: { date: string; impressions: number; spend: number }[];
  measurementWindow?: string;
  /** Set once the figures are closed for billing. */
  finalizedAt?: string;
  /** Up to when the figures count. Default: the product's `expected_delay_minutes` ago. */
  asOf?: string;
}
