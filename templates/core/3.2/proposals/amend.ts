import type { ProposalRefinement } from '../../types/media-buy/proposal-refinement.js';
import { catalogueIdOf } from '../base/ids.js';
import { sum } from '../base/numbers.js';
import { split } from '../lifecycle/budgets.js';
import { type Line, type MediaBuy, openLines } from '../model/buy.js';
import type { Commitment } from '../model/proposal.js';
import { impressionsFor } from './draft.js';
import { candidatesFor, flightFor, planFrom } from './plans.js';
import { type Desk, packageFor, pricesOf } from './quote.js';
import { productChangesOf } from './constraints.js';

const MAX_REASON_LENGTH = 500;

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

  const productOf = (line: Line) => catalogueIdOf(line.package.product_id ?? '');
  const { included, omitted } = productChangesOf(refinement);
  const kept = openLines(buy).filter((line) => !omitted.includes(productOf(line)));
  const productIds = included.filter((id) => !kept.some((line) => productOf(line) === id));
  const wish = { brief: desk.negotiation.brief, productIds, currency: buy.currency };
  const added =
    (productIds.length > 0 &&
      (await planFrom(await candidatesFor(desk, productIds), wish, desk))) ||
    [];

  const weights = [...kept.map((line) => line.package.budget), ...added.map((each) => each.budget)];
  const { min = 0, max = Infinity } = constraints.total_budget ?? {};
  const budgets = split(
    Math.min(
      Math.max(
        sum(weights, (each) => each),
        min,
      ),
      max,
    ),
    weights,
  );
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
