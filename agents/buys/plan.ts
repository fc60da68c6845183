import type { BuyerCall } from '../model/release.js';
import type { CreateMediaBuyRequest, PackageRequest } from '../spec/index.js';
import { hasExpired } from '../catalogue/offer.js';
import type { Offer } from '../model/catalogue.js';
import { declaredPackage } from '../base/declared.js';
import { refuse, refuseMoreThan } from '../base/errors.js';
import { catalogueIdOf, digest, packageIdOf } from '../base/ids.js';
import { now, toUtc } from '../base/time.js';
import { kindSelectorOf } from './format-selection.js';
import { flightOf, type Line, type MediaBuy, totalBudget } from '../model/buy.js';
import { checkLine, checkSize, startTime } from './checks.js';
import { limits } from '../base/limits.js';
import { checkFields } from '../requests/fields.js';
import { withCreatives } from './package-creatives.js';
import { subscribe } from './subscriptions.js';
import { governanceContextOf } from '../governance/check.js';

/** Checks a request against the catalogue, and gives the buy that it would make. Stores nothing. */
export function planBuy(
  request: CreateMediaBuyRequest,
  offer: Offer,
  context: BuyerCall,
  field = 'packages',
): MediaBuy {
  checkFields('create_media_buy', request, context);
  if (!request.packages) refuse('INVALID_REQUEST', 'A buy needs packages.', 'packages');
  const { account } = context;
  const time = now();
  const buy: MediaBuy = {
    // The same on a retry, even after the runtime has forgotten the key.
    id: `mb_${digest(account.scope, request.idempotency_key)}`,
    callerId: account.callerId,
    accountId: account.id,
    scope: account.scope,
    sandbox: account.sandbox,
    simulated: !context.services.adServers.live,
    brand: request.brand,
    status: 'pending_creatives',
    paused: request.paused ?? false,
    revision: 0,
    currency: '',
    flight: { start: startTime(request.start_time), end: toUtc(request.end_time, 'end_time') },
    lines: [],
    createdAt: time,
    updatedAt: time,
    poNumber: request.po_number,
    agencyEstimateNumber: request.agency_estimate_number,
    advertiserIndustry: request.advertiser_industry,
    planId: request.plan_id,
    governanceContext: governanceContextOf(request),
    agentUrl: context.publicUrl,
    invoiceRecipient: request.invoice_recipient,
    context: request.context,
  };
  const { rules, release } = context.services;
  rules.checkFlight(buy);
  release.startBuy?.(buy, request, context);
  if (buy.invoiceRecipient) rules.checkInvoiceRecipient(buy.invoiceRecipient, account);
  addLines(buy, request.packages, offer, field, context);
  checkTotal(buy, request);
  if ((account.currency ?? buy.currency) !== buy.currency) {
    refuse('INVALID_REQUEST', `This account buys in ${account.currency}.`, field);
  }
  subscribe(buy, request.reporting_webhook, context);
  checkSize(buy);
  return buy;
}

/** A buyer that states a total must not be committed to more, or to another currency. */
function checkTotal(buy: MediaBuy, { total_budget: stated }: CreateMediaBuyRequest): void {
  const total = totalBudget(buy);
  if (stated && (stated.currency !== buy.currency || stated.amount < total)) {
    refuse('INVALID_REQUEST', `The packages come to ${total} ${buy.currency}.`, 'total_budget');
  }
}

/** Returns the new lines. The first package that a buy gets sets its currency. */
export function addLines(
  buy: MediaBuy,
  requests: PackageRequest[],
  offer: Offer,
  field: string,
  context: BuyerCall,
): Line[] {
  refuseMoreThan(limits.maxPackages, buy.lines.length + requests.length, field);
  return requests.map((sent, index) => {
    const path = `${field}[${index}].`;
    const request = context.services.release.readPackage?.(sent, buy, path) ?? sent;
    const planned = planLine(request, buy, offer, path, context);
    const line = withCreatives(planned, request, path, context);
    buy.currency ||= line.pricing.currency;
    // The buyer's "now" is a moment before this server's `asap`, and means the same.
    if (flightOf(line, buy).start < buy.flight.start && buy.flight.start <= now()) {
      delete line.package.start_time;
    }
    checkLine(line, buy, path, context);
    buy.lines.push(line);
    return line;
  });
}

function planLine(
  request: PackageRequest,
  buy: MediaBuy,
  offer: Offer,
  path: string,
  context: BuyerCall,
): Line {
  const { rules, release } = context.services;
  checkFields('package', request, context, path);
  for (const key of ['format_ids', 'format_option_refs'] as const) {
    refuseMoreThan(limits.maxFormatsPerPackage, request[key]?.length ?? 0, path + key);
  }
  const product =
    offer.findProduct(catalogueIdOf(request.product_id)) ??
    refuse('PRODUCT_NOT_FOUND', 'There is no such product.', `${path}product_id`);
  if (hasExpired(product)) {
    refuse('PRODUCT_EXPIRED', 'The product is no longer on sale.', `${path}product_id`);
  }
  const pricing =
    offer.agreedPrice?.(product.product_id, request.pricing_option_id) ??
    rules.findPricing(product, request.pricing_option_id) ??
    refuse('INVALID_REQUEST', 'The product has no such price.', `${path}pricing_option_id`);
  rules.checkMeasurement(request.measurement_terms, product, path);

  const { creative_policy, allowed_actions, metric_optimization } = product;
  const { available_reporting_frequencies, expected_delay_minutes } =
    product.reporting_capabilities;
  const formats = rules.selectFormats(request, product, path);
  const floor = 'floor_price' in pricing ? pricing.floor_price : undefined;
  const line: Line = {
    package: declaredPackage({
      ...pick(request),
      package_id: packageIdOf(buy.id, buy.lines.length),
      budget:
        request.budget ?? refuse('INVALID_REQUEST', 'A package needs a budget.', `${path}budget`),
      pricing_option_id: pricing.pricing_option_id,
      // A fixed price takes no bid. In an auction, no bid means the floor.
      bid_price: pricing.fixed_price === undefined ? (request.bid_price ?? floor) : undefined,
      start_time: request.start_time && startTime(request.start_time, `${path}start_time`),
      end_time: request.end_time && toUtc(request.end_time, `${path}end_time`),
      measurement_terms: request.measurement_terms ?? product.measurement_terms,
    }),
    pricing,
    terms: { ...formats, creative_policy, allowed_actions, metric_optimization },
    reporting: { available_reporting_frequencies, expected_delay_minutes },
    channels: product.channels,
    placementIds: product.placements
      ?.filter((each) => each.mode !== 'included')
      .map((each) => each.placement_id),
    needsApproval: rules.needsApproval(product, context.account),
    reviews: [],
  };
  release.finishLine?.(line, { request, product, buy, path }, context);
  return line;
}

/** Named one by one, so that a buyer cannot set what only the seller may, such as `canceled`. */
function pick(request: PackageRequest) {
  return {
    product_id: request.product_id,
    impressions: request.impressions,
    pacing: request.pacing,
    paused: request.paused,
    format_ids: request.format_ids,
    format_option_refs: request.format_option_refs,
    ...kindSelectorOf(request),
    targeting_overlay: request.targeting_overlay,
    optimization_goals: request.optimization_goals,
    agency_estimate_number: request.agency_estimate_number,
    context: request.context,
    ext: request.ext,
  };
}
