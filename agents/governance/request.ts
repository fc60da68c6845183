import { withoutBank } from '../accounts/view.js';
import { refuse } from '../base/errors.js';
import { sumMoney } from '../base/money.js';
import { type MediaBuy, totalBudget } from '../model/buy.js';
import type { Clearance } from '../model/governance.js';
import { type CheckGovernanceRequest, spec } from '../spec/index.js';
import { isBoundToTask } from './intent.js';
import { plannedDelivery } from './planned-delivery.js';
import type { Claims, Money } from './token.js';

/** What a new buy or a change adds to the buyer's obligation. */
export function riseOf({ buy, before }: Clearance): Money {
  const rise = sumMoney([totalBudget(buy), before ? -totalBudget(before) : 0], buy.currency);
  return { amount: Math.max(0, rise), currency: buy.currency };
}

/** In 3.2's form only if both sides have it. The intent token shows whether the agent does. */
export function governanceRequest(
  clearance: Clearance,
  token: string,
  intent: Claims,
): CheckGovernanceRequest {
  const { buy, before } = clearance;
  const shared = {
    governance_context: token,
    plan_id: buy.planId,
    // The agent demands that the caller be the one that the token was made out to.
    caller: intent.aud,
    purchase_type: 'media_buy',
    phase: before ? 'modification' : 'purchase',
    planned_delivery: plannedDelivery(buy),
    modification_summary: before && summaryOf(buy, before),
    invoice_recipient: withoutBank(buy.invoiceRecipient),
  } as const;
  if (!isBoundToTask(intent) || spec.version.startsWith('3.1.')) {
    const message = 'This account is governed, so a buy must name its plan.';
    if (!buy.planId) refuse('PERMISSION_DENIED', message, 'plan_id');
    // 3.2's type demands a `media_buy_id`, for which 3.1 has no field.
    return shared as CheckGovernanceRequest;
  }
  // The buyer's own check saw a proposal only if the seller drafted it.
  const proposal = buy.accepted?.commercial_terms.source_feed_version ? undefined : buy.accepted;
  const delivery = {
    ...shared.planned_delivery,
    media_buy_id: buy.id,
    daily_budget_cap: buy.dailyBudgetCap,
    budget_cap_timezone: buy.budgetCapTimezone,
    pacing: buy.pacing,
    bidding: buy.bidding,
  };
  const planned_delivery = proposal
    ? {
        ...delivery,
        proposal_id: proposal.proposal_id,
        proposal_terms_digest: proposal.terms_digest,
      }
    : delivery;
  return { ...shared, planned_delivery, execution_commitment: riseOf(clearance) };
}

function summaryOf(buy: MediaBuy, before: MediaBuy): string {
  const terms = (each: MediaBuy) =>
    `${totalBudget(each)} ${each.currency} from ${each.flight.start} to ${each.flight.end}${each.paused ? ', paused' : ''}`;
  return `Media buy ${buy.id} was ${terms(before)}, and would be ${terms(buy)}.`;
}
