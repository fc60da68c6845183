import { isDeepStrictEqual } from 'node:util';
import type { MediaBuyValidAction as Action } from '../spec/index.js';
import { sum } from '../base/numbers.js';
import { flightOf, type Line, type MediaBuy } from '../model/buy.js';

/*
 * The spec names an update's actions by comparing what is asked for with what there is.
 */

export interface LineChange {
  before: Line;
  after: Line;
  /** Whether a creative that the package keeps came inline, with new content. */
  replacesCreative: boolean;
}

/** Whether budget only moves between these packages. More for approved inventory is an increase. */
export function isReallocation(changes: LineChange[]): boolean {
  const rise = (some: LineChange[]) =>
    sum(some, ({ before, after }) => after.package.budget - before.package.budget);
  return rise(changes) === 0 && rise(changes.filter(({ before }) => before.needsApproval)) <= 0;
}

export function* actionsOf(
  change: LineChange,
  buy: MediaBuy,
  reallocates: boolean,
): Generator<Action> {
  const [old, next] = [change.before.package, change.after.package];
  const changed = (...keys: (keyof typeof old)[]) =>
    keys.some((key) => !isDeepStrictEqual(old[key], next[key]));

  if (changed('budget') && reallocates) yield 'reallocate_budget';
  else if (changed('budget'))
    yield next.budget < old.budget ? 'decrease_budget' : 'increase_budget';
  // An impression goal may follow the budget that pays for it.
  const goalRise = Math.sign((next.impressions ?? 0) - (old.impressions ?? 0));
  if (goalRise !== 0 && goalRise !== Math.sign(next.budget - old.budget)) {
    yield goalRise < 0 ? 'decrease_budget' : 'increase_budget';
  }

  const [was, is] = [flightOf(change.before, buy), flightOf(change.after, buy)];
  if (is.start !== was.start) yield 'update_flight_dates';
  else if (is.end !== was.end) yield is.end > was.end ? 'extend_flight' : 'shorten_flight';
  if (Boolean(old.paused) !== Boolean(next.paused)) yield next.paused ? 'pause' : 'resume';
  if (changed('pacing', 'bid_price', 'optimization_goals')) yield 'update_pacing';

  const { frequency_cap: oldCap, ...oldTargeting } = old.targeting_overlay ?? {};
  const { frequency_cap: nextCap, ...nextTargeting } = next.targeting_overlay ?? {};
  if (!isDeepStrictEqual(oldTargeting, nextTargeting)) yield 'update_targeting';
  if (!isDeepStrictEqual(oldCap, nextCap)) yield 'update_frequency_caps';
  yield* creativeActions(change);
}

function* creativeActions({ before, after, replacesCreative }: LineChange): Generator<Action> {
  const byId = ({ package: item }: Line) =>
    new Map(item.creative_assignments?.map((each) => [each.creative_id, each]));
  const [old, next] = [byId(before), byId(after)];
  const added = [...next]
    .filter(([id, each]) => !isDeepStrictEqual(old.get(id), each))
    .map(([id]) => id);
  const removesAny = [...old.keys()].some((id) => !next.has(id));
  const swapsInline =
    removesAny && added.length > 0 && added.every((id) => after.inlineIds?.includes(id));

  if (replacesCreative || swapsInline) yield 'replace_creative';
  if (added.length > 0 && !swapsInline) yield 'update_creative_assignments';
  if (removesAny && added.length === 0) yield 'remove_creative';
}
