import type { BrandRef } from '../../types/core/brand-ref.js';
import type { CreativeAsset } from '../../types/core/creative-asset.js';
import type { DeliveryMetrics } from '../../types/core/delivery-metrics.js';
import type { Package } from '../../types/core/package.js';
import type { PricingOption } from '../../types/core/pricing-option.js';

/** All that the seller asks of an ad server. */
export interface AdServer {
  /**
   * Creates the order, or makes the existing one match. It is called on every change, and again
   * when a buyer retries, so a second call with the same order must do no harm.
   *
   * Calls for one account never overlap. Throwing undoes the change: an `AdcpError` reaches the
   * buyer as it is, and any other error as SERVICE_UNAVAILABLE.
   */
  putOrder(order: Order): Promise<void>;

  /** What these orders delivered in the period. A package that is left out delivered nothing. */
  report(orders: OrderKey[], period: Period): Promise<PackageReport[]>;
}

export interface OrderKey {
  /** Stands for the account. */
  scope: string;
  mediaBuyId: string;
}

export interface Order extends OrderKey {
  brand: BrandRef;
  poNumber?: string;
  agencyEstimateNumber?: string;
  advertiserIndustry?: string;
  lineItems: LineItem[];
}

export interface LineItem {
  /** The budget, bid, pacing, targeting and creative weights that the buyer asked for. */
  package: Package & { budget: number };
  pricing: PricingOption;
  flight: Period;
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
  daily: { date: string; impressions: number; spend: number }[];
  measurementWindow?: string;
  /** Set once the figures are closed for billing. */
  finalizedAt?: string;
}
