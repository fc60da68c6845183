import type {
  BrandRef,
  BusinessEntity,
  Context,
  CreativeApprovalStatus,
  MediaBuyStatus,
  PricingOption,
  Product,
  ReportingWebhook,
} from '../spec/index.js';

import type { BookedPackage, Period } from './ad-server.js';
import { sum } from '../base/numbers.js';
import type { PushTarget } from 'adcp-codegen/runtime';

export interface MediaBuy {
  id: string;
  callerId: string;
  accountId: string;
  scope: string;
  sandbox: boolean;
  /** Whether it was made on the simulated ad server, where it then stays. Settled by the first save. */
  simulated?: boolean;
  brand: BrandRef;
  name?: string;
  status: MediaBuyStatus;
  /** The status as of the last revision. The clock may have moved `status` on since. */
  savedStatus?: MediaBuyStatus;
  /** The buyer's hold. It shows in `status` only once nothing else keeps the buy from running. */
  paused: boolean;
  /** 0 until the buy is first saved. */
  revision: number;
  currency: string;
  flight: Period;
  lines: Line[];
  dailyBudgetCap?: number;
  /** Whose midnight ends the day of every cap. Set while the buy or a package has one. */
  budgetCapTimezone?: string;
  /** The tool that made the order, unless `create_media_buy` did. */
  orderedWith?: string;
  createdAt: string;
  updatedAt: string;
  poNumber?: string;
  agencyEstimateNumber?: string;
  advertiserIndustry?: string;
  /** The buyer's governance plan. */
  planId?: string;
  /** The newest token of the governance agent, for the next check. */
  governanceContext?: string;
  /** The address at which the buyer reached this seller, by which a governance agent knows it. */
  agentUrl?: string;
  invoiceRecipient?: BusinessEntity;
  cancellation?: Cancellation;
  rejectionReason?: string;
  context?: Context;
  /** Where the buyer hears of changes that it did not ask for. */
  pushTarget?: PushTarget;
  reporting?: Reporting;
}

/** The buyer's `reporting_webhook`, and how far its reports have come. */
export interface Reporting {
  target: PushTarget;
  frequency: ReportingWebhook['reporting_frequency'];
  metrics?: ReportingWebhook['requested_metrics'];
  sent: number;
  /** The end of the last period that was reported. */
  reportedUntil?: string;
  isFinished?: boolean;
}

/** One package, with the terms that it was sold on. Editing the catalogue does not change them. */
export interface Line {
  package: BookedPackage;
  dailyBudgetCap?: number;
  pricing: PricingOption;
  terms: Pick<
    Product,
    'format_ids' | 'format_options' | 'creative_policy' | 'allowed_actions' | 'metric_optimization'
  >;
  channels?: Product['channels'];
  /** The product's promise, at the time of sale. Absent in old rows. */
  reporting?: Pick<
    Product['reporting_capabilities'],
    'available_reporting_frequencies' | 'expected_delay_minutes'
  >;
  /** Those of the product that a creative may be routed to. */
  placementIds?: string[];
  /** The assigned creatives that came inline. The next inline list replaces them. */
  inlineIds?: string[];
  needsApproval: boolean;
  /** One for each of the package's creative assignments. */
  reviews: Review[];
}

export interface Review {
  creative_id: string;
  approval_status: CreativeApprovalStatus;
  rejection_reason?: string;
  /** Set when the seller took the creative itself out of service. */
  outage?: { status: 'rejected' | 'suspended'; since: string };
}

export interface Cancellation {
  canceled_at: string;
  canceled_by: 'buyer' | 'seller';
  reason?: string;
}

export function openLines(buy: MediaBuy): Line[] {
  return buy.lines.filter((line) => !line.package.canceled);
}

export function totalBudget(buy: MediaBuy): number {
  return sum(openLines(buy), (line) => line.package.budget);
}

/** A package without dates of its own follows the buy's. */
export function flightOf({ package: { start_time, end_time } }: Line, buy: MediaBuy): Period {
  return { start: start_time ?? buy.flight.start, end: end_time ?? buy.flight.end };
}

export function hasApprovedCreative(line: Line): boolean {
  return line.reviews.some((review) => review.approval_status === 'approved');
}

export function awaitsApproval(buy: MediaBuy): boolean {
  return buy.lines.some((line) => line.needsApproval);
}
