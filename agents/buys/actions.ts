import { isDeepStrictEqual } from 'node:util';
import { AdcpError } from 'adcp-codegen/runtime';
import type { MediaBuyAvailableAction, MediaBuyValidAction as Action } from '../spec/index.js';
import { sumMoney } from '../base/money.js';
import { flightOf, type Line, type MediaBuy, openLines } from '../model/buy.js';
import { hasEnded } from './status.js';
import type { ActionRefusal, Rules } from '../model/rules.js';

/** AdCP 3.0's coarse actions, and the finer ones that each stands for. */
export const COARSE: Partial<Record<Action, Action[]>> = {
  update_budget: ['increase_budget', 'decrease_budget', 'reallocate_budget'],
  update_dates: ['extend_flight', 'shorten_flight', 'update_flight_dates'],
  update_packages: [
    'update_targeting',
    'update_pacing',
    'update_frequency_caps',
    'reallocate_budget',
    'remove_packages',
  ],
  sync_creatives: ['replace_creative', 'update_creative_assignments', 'remove_creative'],
};

const ACTIONS: Action[] = [
  'pause',
  'resume',
  'cancel',
  'add_packages',
  ...new Set(Object.values(COARSE).flat()),
];

/** These take inventory that nobody approved. */
const BEYOND_APPROVAL: Action[] = [
  'increase_budget',
  'extend_flight',
  'update_flight_dates',
  'update_targeting',
];

/** What a buyer can do now, as both generations of AdCP buyers expect to be told. */
export function actionsView(buy: MediaBuy, rules: Rules) {
  const idle = buy.paused ? 'pause' : 'resume';
  const lines = openLines(buy);
  const available_actions = ACTIONS.filter((action) => action !== idle)
    .map((action) => resolve(action, buy, rules, lines))
    .filter((outcome) => typeof outcome === 'object');
  const direct = available_actions.flatMap((each) =>
    each.mode === 'self_serve' ? each.action : [],
  );
  const coarse = (Object.keys(COARSE) as Action[]).filter((action) =>
    COARSE[action]!.some((fine) => direct.includes(fine)),
  );
  return { available_actions, valid_actions: [...direct, ...coarse] };
}

/** Throws unless the products of these lines let the buyer do this, or ask for it. */
export function checkAllowed(
  action: Action,
  buy: MediaBuy,
  rules: Rules,
  lines = openLines(buy),
): void {
  const outcome = resolve(action, buy, rules, lines);
  if (typeof outcome === 'object' && outcome.mode === 'self_serve') return;
  // These become tasks. Where a product names an approval of its own, the spec has a seller refuse.
  const isOurs = (line: Line) => {
    const own = rules.resolveAction(action, buy, line);
    const mode = typeof own === 'object' ? own.mode : undefined;
    return mode === 'self_serve' || (mode && line.needsApproval && !line.terms.allowed_actions);
  };
  if (typeof outcome === 'object' && BEYOND_APPROVAL.includes(action) && lines.every(isOurs))
    return;
  const reason = typeof outcome === 'object' ? 'mode_mismatch' : outcome;
  throw new AdcpError('ACTION_NOT_ALLOWED', `This buy does not allow ${action}: ${reason}.`, {
    recovery: reason === 'not_supported_on_product' ? 'terminal' : 'correctable',
    details: {
      attempted_action: action,
      reason,
      currently_available_actions: actionsView(buy, rules).available_actions,
    },
  });
}

/** The strictest line decides. */
function resolve(
  action: Action,
  buy: MediaBuy,
  rules: Rules,
  lines: Line[],
): MediaBuyAvailableAction | ActionRefusal {
  if (hasEnded(buy)) return 'wrong_status';
  const outcomes = lines.map((line) => rules.resolveAction(action, buy, line));
  return (
    outcomes.find((outcome) => typeof outcome === 'string') ??
    outcomes.find((outcome) => typeof outcome === 'object' && outcome.mode !== 'self_serve') ??
    outcomes[0] ?? { action, mode: 'self_serve' }
  );
}

export function resolveAction(
  action: Action,
  { status }: MediaBuy,
  { terms, needsApproval }: Line,
): MediaBuyAvailableAction | ActionRefusal {
  if (!terms.allowed_actions) {
    const waits = needsApproval && BEYOND_APPROVAL.includes(action);
    return { action, mode: waits ? 'requires_approval' : 'self_serve' };
  }
  const rule =
    terms.allowed_actions.find((each) => each.action === action) ??
    terms.allowed_actions.find((each) => COARSE[each.action]?.includes(action));
  if (!rule) return 'not_supported_on_product';
  if (rule.allowed_statuses?.includes(status) === false) return 'wrong_status';
  const mode = rule.modes.includes('self_serve') ? 'self_serve' : rule.modes[0]!;
  return { action, mode, sla: rule.sla, terms_ref: rule.terms_ref };
}

export interface LineChange {
  before: Line;
  after: Line;
  /** Whether a creative that the package keeps came inline, with new content. */
  replacesCreative?: boolean;
}

/** Whether budget only moves between these packages. */
export function isReallocation(changes: LineChange[], { currency }: MediaBuy): boolean {
  const moves = changes.flatMap(({ before, after }) => [
    after.package.budget,
    -before.package.budget,
  ]);
  return sumMoney(moves, currency) === 0;
}

/** The spec names an update's actions by comparing what is asked for with what there is. */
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
