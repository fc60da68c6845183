import type {
  BiddingPolicy,
  BrandRef,
  BusinessEntity,
  Context,
  CreativeApprovalStatus,
  MediaBuyStatus,
  Pacing,
  PricingOption,
  Product,
  ReportingWebhook,
} from '../spec/index.js';

import type { BookedPackage, Period } from './ad-server.js';
import type { AcceptedProposal, TargetingTerms } from './proposal.js';
import { sumMoney } from '../base/money.js';
import type { PushTarget } from 'adcp-codegen/runtime';

export interface MediaBuy {
  /** That of the build which last stored it. */
  format?: number;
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
  /** Set while the seller holds the buy paused. Only the seller lifts that. */
  sellerPause?: { reason: string; isAlsoPausedByBuyer: boolean };
  /** 0 until the buy is first saved. */
  revision: number;
  currency: string;
  flight: Period;
  lines: Line[];
  /** The terms last agreed through `buy_products` or a proposal. */
  accepted?: AcceptedProposal;
  /** The packages that were canceled by then, and so are no part of those terms. */
  unquotedIds?: string[];
  /** For the packages that have none of their own. */
  bidding?: BiddingPolicy;
  pacing?: Pacing;
  dailyBudgetCap?: number;
  /** Whose midnight ends the day of every cap. Set while the buy or a package has one. */
  budgetCapTimezone?: string;
  /** The tool that made the order, unless `create_media_buy` did. */
  orderedWith?: 'buy_products' | 'accept_proposal';
  createdAt: string;
  updatedAt: string;
  poNumber?: string;
  agencyEstimateNumber?: string;
  advertiserIndustry?: string;
  /** The buyer's governance plan. */
  planId?: string;
  /** The newest token of the governance agent, for the next check. */
  governanceContext?: string;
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
  /** As the buyer wrote it. The package's `bid_price` is what it comes to. */
  bidding?: BiddingPolicy;
  /** Absent in old rows. */
  targeting?: TargetingTerms;
  performanceStandards?: Product['performance_standards'];
  terms: Pick<
    Product,
    | 'format_ids'
    | 'format_options'
    | 'creative_policy'
    | 'allowed_actions'
    | 'metric_optimization'
    | 'cancellation_policy'
    | 'exclusivity'
  > &
    Partial<Pick<Product, 'delivery_type'>>;
  channels?: Product['channels'];
  /** The product's promise, at the time of sale. Absent in old rows. */
  reporting?: Pick<
    Product['reporting_capabilities'],
    'available_reporting_frequencies' | 'expected_delay_minutes'
  > &
    Partial<Pick<Product['reporting_capabilities'], 'timezone' | 'available_metrics'>>;
  /** Those of the product that a creative may be routed to. */
  placementIds?: string[];
  /** The assigned creatives that came inline. The next inline list replaces them. */
  inlineIds?: string[];
  needsApproval: boolean;
  /** One for each of the package's creative assignments. */
  reviews: Review[];
  spend?: Spend;
  /** Set when the pace changes after the start: how much was due until then. */
  due?: { until: string; impressions: number };
  /** Set while it is paused or has no creative: how much was due until that began. */
  idle?: { since: string; impressions: number };
  /** What the package was before the buyer cut it with too little notice. A fee is owed on the rest. */
  shortNotice?: { budget: number; flightMs: number; impressions?: number };
}

export interface Spend {
  /** As last reported. */
  amount: number;
  /** An earlier, higher budget, which the ad server may have spent without reporting it yet. */
  atMost?: number;
  /** The package is over, and `amount` was read after that. */
  isSettled?: boolean;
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
  const budgets = openLines(buy).map((line) => line.package.budget);
  return sumMoney(budgets, buy.currency);
}

/** Finds the line of the same package in another state of the buy. */
export function sameLine(line: Line, buy: MediaBuy | undefined): Line | undefined {
  return buy?.lines.find((each) => each.package.package_id === line.package.package_id);
}

/** When and by whom the package was stopped for good, by itself or with its buy. */
export function stopOf({ package: item }: Line, buy: MediaBuy): Cancellation | undefined {
  const isStopped =
    item.canceled === true || buy.status === 'canceled' || buy.status === 'rejected';
  if (!isStopped) return undefined;
  return (
    item.cancellation ?? buy.cancellation ?? { canceled_at: buy.updatedAt, canceled_by: 'seller' }
  );
}

export function isOver(line: Line, buy: MediaBuy, time: string): boolean {
  return stopOf(line, buy) !== undefined || flightOf(line, buy).end <= time;
}

/** Whether money that was stopped or cut still counts, until the ad server says it is unspent. */
export function awaitsFigures(buy: MediaBuy): boolean {
  return buy.lines.some((line) =>
    stopOf(line, buy) ? !line.spend?.isSettled : line.spend?.atMost !== undefined,
  );
}

/** A package without dates of its own follows the buy's. */
export function flightOf({ package: { start_time, end_time } }: Line, buy: MediaBuy): Period {
  return { start: start_time ?? buy.flight.start, end: end_time ?? buy.flight.end };
}

export function hasApprovedCreative(line: Line): boolean {
  return line.reviews.some((review) => review.approval_status === 'approved');
}

/** Whether the package is to be served while its flight lasts. */
export function isEnabled(line: Line, buy: MediaBuy): boolean {
  const isOn = !buy.paused && !line.package.paused && buy.status !== 'completed';
  return isOn && !stopOf(line, buy) && hasApprovedCreative(line);
}

/** Whether the change lifts a pause of the buy, or of a package that is still open. */
export function resumes(buy: MediaBuy, before: MediaBuy): boolean {
  const isLifted = (line: Line) => sameLine(line, before)?.package.paused && !line.package.paused;
  return (before.paused && !buy.paused) || openLines(buy).some(isLifted);
}

export function lengthOf({ start, end }: Period): number {
  return Date.parse(end) - Date.parse(start);
}
