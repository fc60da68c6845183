import type { ProposalRefinement } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { catalogueIdOf } from '../base/ids.js';
import { sum } from '../base/numbers.js';
import { productsMeeting, selectsProducts } from '../discovery/criteria.js';
import { split } from '../lifecycle/budgets.js';
import { targetingOf } from '../lifecycle/envelope.js';
import { type Line, type MediaBuy, openLines } from '../model/buy.js';
import type { Commitment, Plan } from '../model/proposal.js';
import { boundsOf, clamp, isWithin } from './budget.js';
import { impressionsFor } from './draft.js';
import { candidatesFor, checkIncluded, flightFor, planFrom } from './plans.js';
import { type Desk, packageFor, pricesOf } from './quote.js';
import { productChangesOf } from './constraints.js';

const MAX_REASON_LENGTH = 500;

const productOf = (line: Line) => catalogueIdOf(line.package.product_id ?? '');

/** The update that brings a running buy to what is asked. Its packages keep their prices. */
export async function amendmentFor(
  refinement: ProposalRefinement,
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
  const kept = openLines(buy).filter((line) => !omitted.includes(productOf(line)));
  await checkKept(kept, included, desk);
  const productIds = [...new Set([...included, ...(criteria?.product_ids ?? [])])].filter(
    (id) => !omitted.includes(id) && !kept.some((line) => productOf(line) === id),
  );
  let added: Plan = [];
  if (productIds.length > 0) {
    const targeted = withTargetingOf(kept.length > 0 ? kept : openLines(buy), desk);
    await checkIncluded(refinement, targeted);
    const wish = { brief: desk.negotiation.brief, productIds, currency: buy.currency };
    added = (await planFrom(await candidatesFor(targeted, productIds), wish, targeted)) ?? [];
  }

  const weights = [...kept.map((line) => line.package.budget), ...added.map((each) => each.budget)];
  const range = criteria?.offer_filters?.budget_range;
  const total = sum(weights, (each) => each);
  const budgets = split(clamp(total, boundsOf(range, constraints.total_budget)), weights);
  if (!isWithin(range, budgets)) refuse('INVALID_REQUEST', 'No total is within budget_range.');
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

  const flight = flightFor(
    { start_time: buy.flight.start, end_time: buy.flight.end },
    criteria?.offer_filters,
    constraints.flight,
  );
  const packages = openLines(buy).map((line) => {
    const { package_id } = line.package;
    if (!kept.includes(line)) return { package_id, canceled: true as const };
    return {
      package_id,
      ...resized(kept.indexOf(line), line.package, line),
      targeting_overlay: criteria?.targeting_overlay,
    };
  });
  const new_packages = added.map((each, index) => ({
    ...packageFor(each),
    ...resized(kept.length + index, each, each),
  }));
  return {
    prices: pricesOf(added),
    change: { ...target, ...flight, packages, ...(added.length > 0 && { new_packages }) },
  };
}

/** Criteria bind the packages that stay, too. None is canceled unless the buyer omits it. */
async function checkKept(kept: Line[], included: string[], { negotiation, offer, call }: Desk) {
  const { criteria } = negotiation;
  if (!selectsProducts(criteria)) return;
  const product_ids = criteria.product_ids
    ? [...criteria.product_ids, ...included]
    : kept.map(productOf);
  const products = await productsMeeting(
    { ...criteria, product_ids, targeting_overlay: undefined },
    offer,
    call,
  );
  for (const line of kept) {
    const product = products.find((each) => each.product_id === productOf(line));
    if (
      product?.pricing_options.some(
        (each) => each.pricing_option_id === line.pricing.pricing_option_id,
      )
    )
      continue;
    refuse(
      'INVALID_REQUEST',
      `The buy has ${productOf(line)}, which does not meet the criteria. Omit it in product_changes.`,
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
