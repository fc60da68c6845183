import { refuse, unlessEmpty } from '../base/errors.js';
import { roundMoney, splitMoney, sumMoney } from '../base/money.js';
import { targetingOf } from '../buys/judge.js';
import { isSameRate, priceToday } from '../buys/prices.js';
import { productsMeeting, selectsProducts } from '../discovery/criteria.js';
import { type Line, type MediaBuy, openLines } from '../model/buy.js';
import { productIdOf } from '../model/ledger.js';
import type { PackageChange, PackageOrder } from '../model/order.js';
import type { Commitment, Plan, Revision } from '../model/proposal.js';
import { boundsOf, clamp, isWithin } from './budget.js';
import { impressionsFor } from './draft.js';
import { candidatesFor, checkIncluded, flightFor, planFrom } from './plans.js';
import { type Desk, packageFor, pricesOf } from './quote.js';
import { productChangesOf } from './constraints.js';

const MAX_REASON_LENGTH = 500;

/**
 * The change that brings a running buy to what is asked. Its packages keep their prices
 * for what was sold, and more of one whose price has changed is a new package at today's.
 */
export async function amendmentFor(
  refinement: Revision,
  buy: MediaBuy,
  desk: Desk,
): Promise<Commitment> {
  const { change_kind, ask, constraints = {}, criteria } = refinement;
  const target = { media_buy_id: buy.id, revision: buy.revision };
  if (change_kind === 'cancellation') {
    return {
      prices: [],
      change: { ...target, canceled: true, cancellation_reason: ask?.slice(0, MAX_REASON_LENGTH) },
    };
  }

  const { included, omitted } = productChangesOf(refinement);
  const kept = openLines(buy).filter((line) => !omitted.includes(productIdOf(line)));
  await checkKept(kept, included, desk);
  const productIds = [...new Set([...included, ...(criteria?.product_ids ?? [])])].filter(
    (id) => !omitted.includes(id) && !kept.some((line) => productIdOf(line) === id),
  );
  const flight = flightFor(
    { start_time: buy.flight.start, end_time: buy.flight.end },
    criteria?.offer_filters,
    constraints.flight,
  );
  let added: Plan = [];
  if (productIds.length > 0) {
    const targeted = withTargetingOf(kept.length > 0 ? kept : openLines(buy), desk);
    await checkIncluded(refinement, targeted);
    const wish = { brief: desk.negotiation.brief, productIds, currency: buy.currency };
    added =
      (await planFrom(await candidatesFor(targeted, productIds), wish, targeted, flight)) ?? [];
  }

  const weights = [...kept.map((line) => line.package.budget), ...added.map((each) => each.budget)];
  const range = criteria?.offer_filters?.budget_range;
  const { currency } = buy;
  const total = clamp(sumMoney(weights, currency), boundsOf(range, constraints.total_budget));
  const budgets = splitMoney(roundMoney(total, currency, 'floor'), weights, currency);
  const parts = budgets.map((budget) => ({ budget }));
  if (!isWithin(range, parts)) refuse('INVALID_REQUEST', 'No total is within budget_range.');
  const resized = (
    index: number,
    old: { budget: number; impressions?: number },
    { pricing }: Pick<Line, 'pricing'>,
  ) => {
    const budget = budgets[index]!;
    const follows = old.impressions !== undefined && budget !== old.budget;
    return {
      budget,
      impressions: (follows ? impressionsFor(budget, pricing) : undefined) ?? old.impressions,
    };
  };

  const prices = pricesOf(added);
  const new_packages: PackageOrder[] = added.map((each, index) => ({
    ...packageFor(each),
    ...resized(kept.length + index, each, each),
  }));
  const packages: PackageChange[] = [];
  for (const line of openLines(buy)) {
    const { package_id, budget, impressions, end_time = buy.flight.end } = line.package;
    if (!kept.includes(line)) {
      packages.push({ package_id, canceled: true });
      continue;
    }
    const sized = resized(kept.indexOf(line), line.package, line);
    const { targeting_overlay } = criteria ?? {};
    const pricing = priceToday(line, desk.offer);
    const productId = productIdOf(line);
    const hasLapsed = pricing !== undefined && !isSameRate(line.pricing, pricing);
    const more = sumMoney([sized.budget, -budget], currency);
    if (hasLapsed && more > 0) {
      const end = flight.end_time > end_time ? end_time : undefined;
      packages.push({ package_id, targeting_overlay, end_time: end });
      new_packages.push({
        product_id: productId,
        pricing_option_id: pricing.pricing_option_id,
        budget: more,
        impressions: impressions && impressionsFor(more, pricing),
        targeting_overlay: targeting_overlay ?? line.package.targeting_overlay,
      });
    } else packages.push({ package_id, ...sized, targeting_overlay });
    if (pricing) prices.push({ productId, pricing });
  }
  return {
    prices,
    change: { ...target, ...flight, packages, new_packages: unlessEmpty(new_packages) },
  };
}

/** Criteria bind the packages that stay, too. None is canceled unless the buyer omits it. */
async function checkKept(kept: Line[], included: string[], { negotiation, offer, call }: Desk) {
  const { criteria } = negotiation;
  if (!selectsProducts(criteria)) return;
  const product_ids = criteria.product_ids
    ? [...criteria.product_ids, ...included]
    : kept.map(productIdOf);
  const products = await productsMeeting(
    { ...criteria, product_ids, targeting_overlay: undefined },
    offer,
    call,
  );
  for (const line of kept) {
    const product = products.find((each) => each.product_id === productIdOf(line));
    if (
      product?.pricing_options.some(
        (each) => each.pricing_option_id === line.pricing.pricing_option_id,
      )
    )
      continue;
    refuse(
      'INVALID_REQUEST',
      `The buy has ${productIdOf(line)}, which does not meet the criteria. Omit it in product_changes.`,
    );
  }
}

/** A product that joins a buy is targeted like its packages, unless the criteria say how. */
function withTargetingOf(lines: Line[], desk: Desk): Desk {
  const { negotiation } = desk;
  if (negotiation.criteria.targeting_overlay) return desk;
  if (new Set(lines.map(targetingOf)).size > 1)
    refuse(
      'INVALID_REQUEST',
      "The buy's packages differ in targeting. Set one for all in criteria.targeting_overlay.",
    );
  const criteria = {
    ...negotiation.criteria,
    targeting_overlay: lines[0]?.package.targeting_overlay,
  };
  return { ...desk, negotiation: { ...negotiation, criteria } };
}
