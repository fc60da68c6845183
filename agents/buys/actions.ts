import { AdcpError } from 'adcp-codegen/runtime';
import type { MediaBuyAvailableAction, MediaBuyValidAction as Action } from '../spec/index.js';
import { type Line, type MediaBuy, openLines } from '../model/buy.js';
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

/** These would commit inventory that nobody approved, unless the product lists them as allowed. */
const BEYOND_APPROVAL: Action[] = ['increase_budget', 'extend_flight', 'update_flight_dates'];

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

/** Throws unless the products of these lines let the buyer do this without asking. */
export function checkAllowed(
  action: Action,
  buy: MediaBuy,
  rules: Rules,
  lines = openLines(buy),
): void {
  const outcome = resolve(action, buy, rules, lines);
  if (typeof outcome === 'object' && outcome.mode === 'self_serve') return;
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
    const isRefused = needsApproval && BEYOND_APPROVAL.includes(action);
    return isRefused ? 'not_supported_on_product' : { action, mode: 'self_serve' };
  }
  const rule =
    terms.allowed_actions.find((each) => each.action === action) ??
    terms.allowed_actions.find((each) => COARSE[each.action]?.includes(action));
  if (!rule) return 'not_supported_on_product';
  if (rule.allowed_statuses?.includes(status) === false) return 'wrong_status';
  const mode = rule.modes.includes('self_serve') ? 'self_serve' : rule.modes[0]!;
  return { action, mode, sla: rule.sla, terms_ref: rule.terms_ref };
}
