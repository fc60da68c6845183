import type { Product } from '../spec/index.js';
import { checkBrand } from '../accounts/identity.js';
import { refuse, refuseMoreThan } from '../base/errors.js';
import { Faults } from '../base/faults.js';
import { catalogueIdOf, digest, packageIdOf } from '../base/ids.js';
import { limits } from '../base/limits.js';
import { moneyText } from '../base/money.js';
import { now, toUtc } from '../base/time.js';
import { hasExpired } from '../catalogue/offer.js';
import type { BookedPackage } from '../model/ad-server.js';
import { flightOf, type Line, type MediaBuy, totalBudget } from '../model/buy.js';
import type { BuyOrder, Customer, PackageOrder } from '../model/order.js';
import { configurationOf, patched } from '../targeting/configured.js';
import { targetingTermsOf } from '../targeting/support.js';
import { checkLine, checkSize, startTime } from './checks.js';
import { applySettings, bidUnder, checkPolicy, paceOf, setCap } from './controls.js';
import { kindSelectorOf } from './format-selection.js';
import { withCreatives } from './package-creatives.js';
import { checkAmount } from './prices.js';
import { hasStarted } from './status.js';
import { subscribe } from './subscriptions.js';

/** Where packages are being added, and what is found wrong with them. */
interface Planning {
  buy: MediaBuy;
  customer: Customer;
  faults: Faults;
}

/**
 * Checks an order against the offer, and gives the buy that it would make. Stores nothing. `field`
 * is what the request calls the packages.
 */
export function planBuy(order: BuyOrder, customer: Customer, field = 'packages'): MediaBuy {
  const { account, call } = customer;
  checkBrand(order.brand, account);
  const faults = new Faults();
  const time = now();
  const start = faults.check(() => startTime(order.start_time)) ?? time;
  const buy: MediaBuy = {
    // The same on a retry, even after the runtime has forgotten the key.
    id: `mb_${digest(account.scope, order.idempotency_key)}`,
    callerId: account.callerId,
    accountId: account.id,
    scope: account.scope,
    sandbox: account.sandbox,
    simulated: !call.services.adServers.live,
    brand: order.brand,
    status: 'pending_creatives',
    paused: order.paused ?? false,
    revision: 0,
    currency: '',
    flight: { start, end: toUtc(order.end_time, 'end_time') },
    lines: [],
    createdAt: time,
    updatedAt: time,
    agencyEstimateNumber: order.agency_estimate_number,
    advertiserIndustry: order.advertiser_industry,
    planId: order.plan_id,
    governanceContext: order.governance_context,
    context: order.context,
  };
  faults.check(() => call.services.rules.checkFlight(buy));
  faults.check(() => applySettings(buy, order, customer));
  addLines(order.packages, field, { buy, customer, faults });
  faults.check(() => subscribe(buy, order.reporting_webhook, call));
  if (buy.lines.length > 0) {
    faults.check(() => setCap(buy, order.daily_budget_cap, { buy, path: '' }, call));
    faults.check(() => checkTotal(buy, order));
  }
  faults.throwAny();

  if ((account.currency ?? buy.currency) !== buy.currency) {
    refuse('INVALID_REQUEST', `This account buys in ${account.currency}.`, field);
  }
  checkSize(buy);
  return buy;
}

/** A buyer that states a total must not be committed to more, or to another currency. */
function checkTotal(buy: MediaBuy, { total_budget: stated }: BuyOrder): void {
  if (!stated) return;
  checkAmount(stated.amount, buy.currency, 'total_budget.amount');
  const total = totalBudget(buy);
  if (stated.currency === buy.currency && stated.amount >= total) return;
  const message = `The packages come to ${moneyText(total, buy.currency)}.`;
  refuse('INVALID_REQUEST', message, 'total_budget');
}

/** Returns the new lines. The first package that a buy gets sets its currency. */
export function addLines(orders: PackageOrder[], field: string, planning: Planning): Line[] {
  const { buy, customer, faults } = planning;
  refuseMoreThan(limits.maxPackages, buy.lines.length + orders.length, field);
  return orders.flatMap((order, index) => {
    const path = `${field}[${index}].`;
    const line = faults.check(() => planLine(order, path, planning));
    if (!line) return [];
    // The buyer's "now" is a moment before this server's `asap`, and means the same.
    if (flightOf(line, buy).start < buy.flight.start && buy.flight.start <= now()) {
      delete line.package.start_time;
    }
    // A package that joins late has only the time that is left. Until its buy runs, that may move.
    if (buy.revision > 0 && flightOf(line, buy).start < now()) {
      if (hasStarted(buy)) line.package.start_time = now();
      else line.due = { until: now(), impressions: 0 };
    }
    checkLine({ line, buy, path }, customer.call, faults);
    buy.lines.push(line);
    return line;
  });
}

function planLine(order: PackageOrder, path: string, { buy, customer, faults }: Planning): Line {
  const { account, offer, call } = customer;
  const { rules } = call.services;
  const { product, targeting } = productOf(order, path, customer);
  const ids = product.pricing_options.map((each) => each.pricing_option_id);
  const pricing =
    offer.agreedPrice?.(product.product_id, order.pricing_option_id) ??
    rules.findPricing(product, order.pricing_option_id) ??
    refuse('INVALID_REQUEST', `Its prices are ${ids.join(', ')}.`, `${path}pricing_option_id`);
  buy.currency ||= pricing.currency;
  faults.check(() => rules.checkMeasurement(order.measurement_terms, product, path));
  faults.check(() => checkPolicy(order.bidding, path));

  const policy = order.bidding ?? buy.bidding;
  if (policy && order.bid_price !== undefined) {
    const message = 'The buy has a bidding policy. Use bidding here too.';
    refuse('AMBIGUOUS_BIDDING_POLICY', message, `${path}bid_price`);
  }
  const { start_time: start, end_time: end } = order;
  // Named one by one, so that a buyer cannot set what only the seller may, such as `canceled`.
  const item: BookedPackage = {
    package_id: packageIdOf(buy.id, buy.lines.length),
    product_id: order.product_id,
    pricing_option_id: pricing.pricing_option_id,
    budget: order.budget ?? refuse('INVALID_REQUEST', 'A package needs a budget.', `${path}budget`),
    // A fixed price takes no bid.
    bid_price:
      (pricing.fixed_price === undefined ? order.bid_price : undefined) ??
      bidUnder(policy, { pricing }, path),
    impressions: order.impressions,
    pacing: faults.check(() => paceOf(order.pacing, buy, path)),
    paused: order.paused,
    start_time: start && faults.check(() => startTime(start, `${path}start_time`)),
    end_time: end && toUtc(end, `${path}end_time`),
    format_ids: order.format_ids,
    format_option_refs: order.format_option_refs,
    ...kindSelectorOf(order),
    targeting_overlay: patched(targeting, order.targeting_overlay),
    optimization_goals: order.optimization_goals,
    measurement_terms: order.measurement_terms ?? product.measurement_terms,
    agency_estimate_number: order.agency_estimate_number,
    context: order.context,
    ext: order.ext,
  };
  const formats = faults.check(() => {
    for (const key of ['format_ids', 'format_option_refs'] as const)
      refuseMoreThan(limits.maxFormatsPerPackage, order[key]?.length ?? 0, path + key);
    return rules.selectFormats(order, product, path);
  });
  const promised = promiseOf(product);
  const line: Line = {
    ...promised,
    package: item,
    pricing,
    bidding: order.bidding ?? undefined,
    terms: { ...promised.terms, ...formats },
    needsApproval: rules.needsApproval(product, account),
    reviews: [],
  };
  faults.check(() => setCap(line, order.daily_budget_cap, { buy, path }, call));
  return faults.check(() => withCreatives(line, order, path)) ?? line;
}

/** The product, and the targeting that a search has bound to its id. */
function productOf({ product_id: id }: PackageOrder, path: string, { offer }: Customer) {
  const field = `${path}product_id`;
  const configuration = configurationOf(id, field);
  if (configuration && configuration.expiresAt < now())
    refuse('PRODUCT_EXPIRED', 'Search for the product again.', field);
  const product =
    offer.findProduct(catalogueIdOf(id)) ??
    refuse('PRODUCT_NOT_FOUND', 'There is no such product.', field);
  if (hasExpired(product)) refuse('PRODUCT_EXPIRED', 'The product is no longer on sale.', field);
  return { product, targeting: configuration?.targeting };
}

/** What a package keeps of its product, whatever the catalogue says later. */
function promiseOf(product: Product) {
  const { reporting_capabilities: reporting } = product;
  return {
    terms: {
      creative_policy: product.creative_policy,
      allowed_actions: product.allowed_actions,
      metric_optimization: product.metric_optimization,
      delivery_type: product.delivery_type,
      cancellation_policy: product.cancellation_policy,
      exclusivity: product.exclusivity,
    },
    reporting: {
      available_reporting_frequencies: reporting.available_reporting_frequencies,
      expected_delay_minutes: reporting.expected_delay_minutes,
      timezone: reporting.timezone,
      available_metrics: reporting.available_metrics,
    },
    channels: product.channels,
    placementIds: product.placements
      ?.filter((each) => each.mode !== 'included')
      .map((each) => each.placement_id),
    targeting: targetingTermsOf(product),
    performanceStandards: product.performance_standards,
  } satisfies Partial<Line>;
}
